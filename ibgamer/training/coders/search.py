"""The `search` coder."""

from ibgamer.errors import InputError, PolicyError
from ibgamer.library.game import Game
from ibgamer.library.history import Version
from ibgamer.training.coders.coder import RoundInProgress
from ibgamer.training.gate import Candidate
from ibgamer.training.tuning import tunable


class SearchCoder:
    """Proposes the best version as it is, so that only the tuner changes it."""

    name = "search"

    def __init__(self, game: Game, parent: Version | None) -> None:
        if not (parent and tunable(parent.policy)):
            lack = f"v{parent.number} of {game.id} has no params" if parent else f"{game.id} has no policy"
            raise InputError(
                f"{lack} for the search coder to tune. Have an LLM write one:\n"
                f"ibgamer train {game.reference} --coder anthropic   (or openai, claude, codex)"
            )

    def gather_evidence(self, current: RoundInProgress) -> None:
        """It needs none."""

    def propose(self, current: RoundInProgress) -> Candidate:
        if not current.parent:
            raise PolicyError("There is no policy to tune.")
        return Candidate(current.parent, self.name, "Tuned the params.")
