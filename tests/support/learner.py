"""A stand-in for the `learn` coder, which knows the game of hurdles beforehand."""

import io

from PIL import Image

from ibgamer.training.coders import WITHOUT_LLM
from ibgamer.training.discovery import Discovery, NothingFoundError
from ibgamer.training.gate import Candidate
from support.games import policy

PLAYER, DANGER = "The player is <b>red</b>.", "Rocks\x1b[2J end\nthe game.\ud83d"
GAVE_UP = "No action moves anything, so no player was found."
# Without a param, so that there is nothing to tune.
_RULES = "rules: [{when: frames_to_rock <= 6, do: jump}]"


def script_learner(monkeypatch, candidates=1, go_on=None):
    """Make `learn` a coder that reports two facts, writes that many candidates, and then finds nothing.

    After its first fact it waits for the event `go_on`, if one is given.
    """

    class ScriptedLearner:
        name = "learn"

        def __init__(self, game, parent):
            pass

        def gather_evidence(self, current):
            pass

        def propose(self, current):
            if not current.run.discovery:
                picture = io.BytesIO()
                Image.new("RGB", (480, 270), "teal").save(picture, "PNG")
                current.run.save_discovery(Discovery(facts=[PLAYER]), picture.getvalue())
                assert not go_on or go_on.wait(300)
            current.run.save_discovery(Discovery(facts=[PLAYER, DANGER], curve=[(0.1, 0), (0.3, 2), (0.6, 3)]), None)
            if current.number > candidates:
                raise NothingFoundError(GAVE_UP)
            return Candidate(policy(rules=_RULES), self.name, "Jump as the rock arrives.")

    monkeypatch.setitem(WITHOUT_LLM, "learn", ScriptedLearner)
