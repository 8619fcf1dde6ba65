"""Takes a candidate, whoever wrote it, through the tuner and the gate."""

import random
import time
from collections.abc import Callable
from dataclasses import replace

from ibgamer.errors import InputError, PolicyError
from ibgamer.library.game import Game
from ibgamer.library.history import Version
from ibgamer.runtime import Plan, Pool
from ibgamer.training import paired
from ibgamer.training.evaluator import Evaluator
from ibgamer.training.gate import PRACTICE, Candidate, Verdict, broken, gate
from ibgamer.training.screening import screen
from ibgamer.training.tuning import WIDE, tunable, tune

TUNING_SECONDS = 60.0
MAX_MINUTES = 7 * 24 * 60
# Most verdicts come by then, and holding time back for all 128 pairs would leave the tuner little.
_RESERVED_PAIRS = 2 * paired.FEWEST_PAIRS + len(PRACTICE)


def parent_of(game: Game, number: int | None) -> Version | None:
    """That version, or the active one, if the game has any."""
    if number is None and game.history.active() is None:
        return None
    version = game.history.version(number)
    version.policy.check(game.actions, f"Version {version.number} of {game.id}")
    return version


def check_minutes(minutes: float | None) -> None:
    if minutes is not None and not 0 < minutes <= MAX_MINUTES:
        raise InputError(f"--minutes must be more than 0 and at most {MAX_MINUTES:,}, not {minutes:g}.")


def tuned(
    evaluator: Evaluator,
    candidate: Candidate,
    parent_cost: float,
    seconds: float,
    chance: random.Random,
    step: float = WIDE,
) -> Candidate:
    """Tunes for at most `seconds`, after the gate's share of the evaluator's time is set aside.

    `parent_cost` is the wall time of one of the parent's episodes. Raises a PolicyError if the candidate is broken.
    """
    screen(evaluator, candidate.policy)
    ends, most = time.monotonic() + seconds, evaluator.seconds_left * 2 / 3

    def seconds_left() -> float:
        reserve = _RESERVED_PAIRS * (parent_cost + evaluator.episode_seconds) * (1.5 if evaluator.plan.lag else 1)
        return min(ends - time.monotonic(), evaluator.seconds_left - min(reserve, most))

    return replace(candidate, policy=tune(evaluator, candidate.policy, seconds_left, chance, step))


def submit(
    pool: Pool,
    plan: Plan,
    candidate: Candidate,
    parent: Version | None,
    tuning_seconds: float = TUNING_SECONDS,
    on_progress: Callable[[str], None] | None = None,
) -> Verdict:
    """`plan` gives the game and the conditions. With no `tuning_seconds`, the params stay as they are."""
    candidate.policy.check(plan.game.actions, "The candidate")
    evaluator = Evaluator(pool, plan, on_progress)
    evaluator.progress("measuring the parent")
    try:
        evaluator.suit(parent.policy if parent else None, PRACTICE)
    except PolicyError as error:
        # A version that no longer plays, after the game changed, must not stand in the way of its repair.
        verdict = submit(pool, plan, candidate, None, tuning_seconds, on_progress)
        return replace(verdict, reason=f"{verdict.reason} Its parent could not play: {broken(error).reason}")
    if tuning_seconds and tunable(candidate.policy):
        try:
            candidate = tuned(evaluator, candidate, 0, tuning_seconds, random.Random(candidate.policy.hash))
        except PolicyError as error:
            return broken(error)
    verdict = gate(evaluator, candidate, parent)
    return replace(verdict, reason=" ".join([verdict.reason, *evaluator.remarks()]))
