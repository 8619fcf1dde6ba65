"""The options of a training run."""

import random
from typing import Any, Literal, Self

from pydantic import Field

from ibgamer.briefing.writing import check_context, check_note
from ibgamer.errors import InputError
from ibgamer.formats import Model
from ibgamer.library.game import Game
from ibgamer.library.history import Version
from ibgamer.runtime import Lag, Plan, make_plan
from ibgamer.training.budget import check_minutes

MAX_ITERATIONS = 1000
MINUTES_WITHOUT_LLM = 3
MINUTES_TO_LEARN = 10
LEARN = "learn"
_LIMITS = {"minutes", "episodes", "iterations", "max_tokens", "context"}

# The first parent: a version's number, "none" for no policy, or None for the active version if there is one.
Start = int | Literal["none"] | None


class TrainingOptions(Model):
    """What to train with, as stored in run.json. The fields are the flags of `ibgamer train`; `start` is --from."""

    format: Literal[1] = 1
    coder: str = "search"
    model: str | None = None
    effort: str | None = None
    base_url: str | None = None
    start: Start = None
    minutes: float | None = None
    episodes: int | None = None
    iterations: int | None = None
    max_tokens: int = 500_000
    context: int | None = None
    seconds: float | None = None
    lag: str = "0"
    note: str = ""
    seed: int = Field(default_factory=lambda: random.getrandbits(32))

    @classmethod
    def of(cls, **flags: Any) -> Self:
        """The options that a user gave, where None is not given. `check` refuses bad values."""
        return cls().model_copy(update={name: value for name, value in flags.items() if value is not None})

    @property
    def parent(self) -> int | None:
        """The version that `start` names, if it names one."""
        return None if self.start == "none" else self.start

    @property
    def learns(self) -> bool:
        return self.coder.lower() == LEARN

    def plan(self, game: Game) -> Plan:
        return make_plan(game, "random", seconds=self.seconds, lag=Lag.parse(self.lag))

    def check(self) -> None:
        check_minutes(self.minutes)
        Lag.parse(self.lag)
        check_note(self.note)
        check_context(self.context)
        if self.minutes and self.episodes:
            raise InputError("A budget is either --minutes or --episodes. Leave out one of them.")
        if self.iterations is not None and not 1 <= self.iterations <= MAX_ITERATIONS:
            raise InputError(f"--iterations must be from 1 to {MAX_ITERATIONS:,}, not {self.iterations}.")

    def resumed_with(self, new: Self) -> Self:
        """These options with the limits that were given in `new`. Any other change is refused."""
        given = new.model_dump(exclude_unset=True)
        if new.start == "none" and self.parent is None:
            del given["start"]  # A game that had no versions was trained from none without being told.
        for name, value in given.items():
            if name not in _LIMITS and value != getattr(self, name):
                flag = "--from" if name == "start" else f"--{name.replace('_', '-')}"
                raise InputError(f"The last run had another {flag}. Leave it out, or leave out --resume.")
        new.check()
        budget = {"minutes": None, "episodes": None} if new.minutes or new.episodes else {}
        return self.model_copy(update=budget | given)


def parent_of(game: Game, start: Start) -> Version | None:
    if start == "none" or (start is None and game.history.active() is None):
        return None
    version = game.history.version(start)
    version.policy.check(game.actions, f"Version {version.number} of {game.id}")
    return version
