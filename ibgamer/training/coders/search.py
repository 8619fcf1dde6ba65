"""The `search` coder."""

import math

from ibgamer.errors import InputError, PolicyError
from ibgamer.library.game import Game
from ibgamer.library.history import Version
from ibgamer.training.coders.coder import RoundInProgress
from ibgamer.training.gate import Candidate
from ibgamer.training.options import MINUTES_WITHOUT_LLM
from ibgamer.training.runs import TrainingRun
from ibgamer.training.sweeping import sweep
from ibgamer.training.tuning import tunable


class SearchCoder:
    """Proposes the best version for the tuner to change. A short run first looks at whether that is worth it."""

    name = "search"

    def __init__(self, game: Game, parent: Version | None) -> None:
        if not parent:
            lack, flag = f"{game.id} has no policy", ""
            if game.history.numbers():
                lack, flag = "The run starts from no policy", " --from none"
            raise InputError(
                f"{lack}, and the search coder only tunes one. Have one learnt by playing, or written by an LLM:\n"
                f"ibgamer train {game.reference}{flag} --coder learn   (or anthropic, openai, claude, codex)"
            )
        if not tunable(parent.policy):
            raise InputError(
                f"v{parent.number} of {game.id} has no params for the search coder to tune. Have an LLM write one:\n"
                f"ibgamer train {game.reference} --coder anthropic   (or openai, claude, codex)"
            )

    def gather_evidence(self, current: RoundInProgress) -> None:
        """It needs none."""

    def propose(self, current: RoundInProgress) -> Candidate:
        if not current.parent:
            raise PolicyError("There is no policy to tune.")
        start = sweep(current.evaluator, current.parent) if _may_end_early(current.run) else current.parent
        return Candidate(start, self.name, "Tuned the params.")


def _may_end_early(run: TrainingRun) -> bool:
    """The active version is often tuned already. Whoever names an older one, or gives more time, wants the search."""
    is_short = (run.options.minutes or math.inf) <= MINUTES_WITHOUT_LLM
    return is_short and not run.rounds and run.options.start == run.game.history.active()
