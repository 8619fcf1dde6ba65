"""Many inhabitants on one canvas, driven by rules or by language models. `environment` has it for PettingZoo."""

from ibgamer.world.actions import Action
from ibgamer.world.benchmark import Speed, measure_speed
from ibgamer.world.drawing import Film
from ibgamer.world.engine import Choice, Engine
from ibgamer.world.engine_files import deal, load_engine
from ibgamer.world.log import new_log_path
from ibgamer.world.reports import Summary, Turn
from ibgamer.world.run import Limits, replay_world, run_world
from ibgamer.world.scene import Scene
from ibgamer.world.settings import Settings
from ibgamer.world.sight import View

__all__ = [
    "Action",
    "Choice",
    "Engine",
    "Film",
    "Limits",
    "Scene",
    "Settings",
    "Speed",
    "Summary",
    "Turn",
    "View",
    "deal",
    "load_engine",
    "measure_speed",
    "new_log_path",
    "replay_world",
    "run_world",
]
