"""A language model plays directly. `open_screen` gives a Screen, and `run_agent` has a model play it.

To move without a model: `Performer(screen).perform(Controls(screen.about).parse({"keys": ["Space"], "ms": 200}))`.
"""

from ibgamer.agent.engine import Choice, Engine, caption_client, load_engine
from ibgamer.agent.moves import Controls, Move, MoveError
from ibgamer.agent.opening import Target, open_screen
from ibgamer.agent.performer import Performer
from ibgamer.agent.pictures import Lens
from ibgamer.agent.results import Run, Turn
from ibgamer.agent.running import Settings, run_agent
from ibgamer.agent.screen import About, Held, Screen, Status

__all__ = [
    "About",
    "Choice",
    "Controls",
    "Engine",
    "Held",
    "Lens",
    "Move",
    "MoveError",
    "Performer",
    "Run",
    "Screen",
    "Settings",
    "Status",
    "Target",
    "Turn",
    "caption_client",
    "load_engine",
    "open_screen",
    "run_agent",
]
