"""Takes a candidate from outside a training run through the tuner and the gate."""

import random
from dataclasses import replace

from ibgamer.errors import PolicyError
from ibgamer.library.history import Version
from ibgamer.runtime import Plan, Pool
from ibgamer.training.evaluator import Evaluator, OnStage
from ibgamer.training.gate import Candidate, Verdict, broken, gate
from ibgamer.training.tuning import tunable, tune

TUNING_SECONDS = 60.0


def submit(
    pool: Pool,
    plan: Plan,
    candidate: Candidate,
    parent: Version | None,
    tuning_seconds: float = TUNING_SECONDS,
    on_progress: OnStage | None = None,
) -> Verdict:
    """Tune and gate a candidate under `plan`'s conditions. With no `tuning_seconds`, its params stay as they are."""
    candidate.policy.check(plan.game.actions, "The candidate")
    evaluator = Evaluator(pool, plan, on_progress)
    try:
        evaluator.adjust_episodes(parent.policy if parent else None)
    except PolicyError as error:
        # A version that no longer plays, after the game changed, must not stand in the way of its repair.
        verdict = submit(pool, plan, candidate, None, tuning_seconds, on_progress)
        return replace(verdict, reason=f"{verdict.reason} Its parent could not play: {broken(error).reason}")
    if tuning_seconds and tunable(candidate.policy):
        try:
            candidate = tune(evaluator, candidate, random.Random(candidate.policy.hash), tuning_seconds)
        except PolicyError as error:
            return broken(error)
    verdict = gate(evaluator, candidate, parent)
    return replace(verdict, reason=" ".join([verdict.reason, *evaluator.remarks()]))
