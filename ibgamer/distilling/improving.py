"""`train --engine laya`: finds out whether the rules or the student lose, and improves that one."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ibgamer.distilling.distilling import GOOD_SHARE, MINUTES, distill, model_of
from ibgamer.distilling.episodes import ValidationSet
from ibgamer.engines.laya import LayaEngine
from ibgamer.library.game import Game
from ibgamer.runtime import Plan, Pool
from ibgamer.runtime.seeds import GATING, REPORTING, TUNING
from ibgamer.training import paired_test
from ibgamer.training.budget import Budget
from ibgamer.training.evaluator import Evaluator, OnStage
from ibgamer.training.options import TrainingOptions, parent_of
from ibgamer.training.training import Trained

Loser = Literal["rules", "student"]
# A version's rules and its model. Without a model, it plays at random.
PlanAndModel = tuple[Plan, LayaEngine | None]

_SEEDS = 32
# Fractions of the time allowed.
_MEASURING, _LEAST_DISTILLING = 0.05, 0.25


@dataclass(frozen=True)
class Improved:
    """The result of training for Laya. `kept` are the versions whose new model was kept.

    `before` and `after` are Laya's means on reporting seeds. Where there was no model, `before` is random play's.
    """

    loser: Loser
    kept: tuple[int, ...]
    before: float | None
    after: float | None
    active: int | None
    seeds: int
    ended: str
    rules: Trained | None

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"rules": self.rules and self.rules.to_json()}


def improve(
    pool: Pool,
    game: Game,
    options: TrainingOptions,
    train_rules: Callable[[TrainingOptions], Trained],
    on_stage: OnStage,
    on_diagnosis: Callable[[str], None],
) -> Improved:
    """Train the rules if the student keeps up with them, distil, and keep the model if it passes the gate's test."""
    options.check()
    pool.ensure_browser()
    budget, minutes = Budget(options.minutes, usable=1 - 4 * _MEASURING), options.minutes or MINUTES
    history, was_active, plan = game.history, game.history.active(), options.plan(game)
    if parent := parent_of(game, options.start):
        plan = plan.with_engine("rules", parent.number)
    old = new = (plan, model_of(plan) if parent else None)

    loser, evidence = _diagnose(Evaluator(pool, plan, on_stage), old[1], Budget(_MEASURING * minutes))
    on_diagnosis(evidence)
    half = options.model_copy(update={"minutes": options.minutes and options.minutes / 2})
    trained = train_rules(half) if loser == "rules" else None
    if trained and trained.interrupted:
        return Improved(loser, (), None, None, history.active(), 0, "Stopped.", trained)

    kept, ended = tuple[int, ...](), "The rules did not improve, so the model stays."
    if version := next(reversed(trained.kept), None) if trained else plan.version:
        plan = plan.with_engine("rules", version) if trained else plan
        left = max(budget.left / 60, _LEAST_DISTILLING * minutes) if options.minutes else minutes
        distilled = distill(pool, plan, left, on_stage, save=False)
        theirs, ours = _play_both(pool, old, (plan, distilled.engine), GATING, minutes, on_stage)
        # Only a student that falls short of its rules has to prove a gain.
        keeps_up = distilled.is_new and (not distilled.result.disagreements or (distilled.share or 0) >= GOOD_SHARE)
        differences = paired_test.of_scores(ours, theirs)
        if paired_test.is_no_worse(differences) if keeps_up else paired_test.compare(differences) == "better":
            history.save_model(version, distilled.engine.model.data)
            new, kept, ended = (plan, distilled.engine), (version,), f"Kept a new model for v{version}."
        else:
            ended = f"The new model for v{version} showed no gain on {len(ours)} fresh seeds, and was not kept."
            if trained and was_active and old[1]:
                history.use(was_active)

    before, after = _play_both(pool, old, new, REPORTING, minutes, on_stage)
    means = statistics.fmean(before), statistics.fmean(after)
    return Improved(loser, kept, *means, history.active(), len(before), ended, trained)


def _diagnose(evaluator: Evaluator, engine: LayaEngine | None, budget: Budget) -> tuple[Loser, str]:
    """Which one loses, and the evidence in words."""
    plan = evaluator.plan
    if not plan.policy:
        return "rules", f"{plan.game.id} has no policy, so the rules come first."
    if not engine:
        return "student", f"v{plan.version} has no usable model, so one is distilled."
    evaluator.progress("playing the rules and the student")
    validation = ValidationSet(evaluator, TUNING[:_SEEDS], [plan.lag], budget)
    result = validation.evaluate(engine)
    share = result.share(validation.random_mean())
    scores = f"Laya scores {result.mean:,.6g} and its rules {result.rules_mean:,.6g} on {len(result.scores)} seeds"
    if share is not None and share < GOOD_SHARE:
        return "student", f"{scores}: the student loses, so it is distilled again."
    return "rules", f"{scores}: the student keeps up, so the rules are trained."


def _play_both(
    pool: Pool, old: PlanAndModel, new: PlanAndModel, seeds: range, minutes: float, on_stage: OnStage
) -> tuple[Sequence[float], Sequence[float]]:
    """The old and the new model's scores on the same seeds: as many as a small share of `minutes` has time for."""
    (old_plan, old_engine), (plan, engine) = old, new
    stage = "comparing with the old model" if seeds == GATING else "measuring before and after"
    evaluator = Evaluator(pool, plan, lambda _: on_stage(stage))
    validation = ValidationSet(evaluator, seeds[:_SEEDS], [plan.lag], Budget(_MEASURING * minutes))
    ours = validation.evaluate(engine).scores if engine else validation.random_scores()
    if old is new:
        return ours, ours
    if old_engine and old_plan is not plan:
        evaluator.plan = old_plan
        validation = ValidationSet(evaluator, seeds[: len(ours)], [plan.lag])
    return validation.evaluate(old_engine).scores if old_engine else validation.random_scores(), ours
