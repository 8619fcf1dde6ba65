"""The distillation loop."""

import random
import statistics
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from threadpoolctl import threadpool_limits

from ibgamer.distilling.aims import AimRegression
from ibgamer.distilling.episodes import StudentScores, ValidationSet, collect_states
from ibgamer.distilling.exporting import export
from ibgamer.distilling.student import Student
from ibgamer.engines import Observation
from ibgamer.engines.laya import LayaEngine, load_laya
from ibgamer.engines.laya.model_file import MAX_BYTES, parse_model
from ibgamer.errors import InputError
from ibgamer.runtime import Lag, Plan, Pool
from ibgamer.runtime.seeds import GATING
from ibgamer.training import paired_test
from ibgamer.training.budget import Budget, check_minutes
from ibgamer.training.evaluator import Evaluator, OnStage

MINUTES = 3
GOOD_SHARE = 0.97

_VALIDATION_SEEDS = 16
_USUAL_LAG = Lag(45, 45)
# Fractions of the time allowed.
_COLLECTING, _FITTING, _VALIDATING = 0.06, 0.18, 0.07
_PATIENCE = 2
_FEWER_DISAGREEMENTS = 0.8
_TIMED_STATES = 2000


@dataclass(frozen=True)
class Distilled:
    """The chosen model and how it played. It `is_new` unless the one that was already there played better."""

    engine: LayaEngine
    is_new: bool
    result: StudentScores
    random_mean: float
    rounds: int
    decision_us: tuple[int, int]
    wall_seconds: float

    @property
    def share(self) -> float | None:
        return self.result.share(self.random_mean)

    def to_json(self) -> dict[str, Any]:
        return {
            "saved": self.is_new,
            "bytes": len(self.engine.model.data),
            "features": len(self.engine.model.schema.features),
            "rounds": self.rounds,
            "seeds": len(self.result.scores),
            "identical": self.result.identical,
            "mean": self.result.mean,
            "rules_mean": self.result.rules_mean,
            "random_mean": self.random_mean,
            "share": self.share,
            "decision_us": dict(zip(("p50", "p99"), self.decision_us, strict=True)),
            "wall_seconds": round(self.wall_seconds, 1),
        }


def distill(
    pool: Pool,
    plan: Plan,
    minutes: float | None = None,
    on_stage: OnStage = lambda _: None,
    on_round: Callable[[int, StudentScores], None] = lambda _, __: None,
    *,
    save: bool = True,
) -> Distilled:
    """Teach a student the rules of `plan`'s version. The first round always finishes, however short the time."""
    check_minutes(minutes)
    minutes = minutes or MINUTES
    pool.ensure_browser()
    evaluator, budget = Evaluator(pool, plan, on_stage), Budget(minutes)
    version = plan.game.history.version(plan.version)
    old = model_of(plan)
    # Another try at a version that has a model should meet other states.
    rng = random.Random(old.model.data if old else version.policy.hash)
    regression = AimRegression(lambda state: plan.engine.decide(Observation(state=state)), len(plan.game.actions))
    student = Student(regression.label, pool.options.workers)
    aims = any(rule.at for rule in version.policy.rules.rules)

    evaluator.progress("rules play")
    first = rng.choice(GATING[:-_VALIDATION_SEEDS])
    seeds, lags = range(first, first + _VALIDATION_SEEDS), [Lag(), plan.lag or _USUAL_LAG]
    validation = ValidationSet(evaluator, seeds, lags, Budget(_VALIDATING * minutes))
    random_mean = validation.random_mean()
    results = {old: validation.evaluate(old)} if old else {}
    engine: LayaEngine | None = None
    rounds = fruitless = 0
    while True:
        spent_before, rounds = budget.spent, rounds + 1
        evaluator.progress(f"round {rounds}: collecting states")
        states = collect_states(evaluator, rng, Budget(_COLLECTING * minutes), engine)
        evaluator.progress(f"round {rounds}: learning")
        with threadpool_limits(1):  # Its matrices are small, and idle BLAS threads spin.
            if aims and regression.fit(states):  # What it has learnt so far has other classes.
                student = Student(regression.label, pool.options.workers)
            student.fit(states, Budget(_FITTING * minutes))
        model = export(student, plan.game.actions, version.policy.hash, regression)
        if engine and len(model) > MAX_BYTES:
            break
        engine = LayaEngine(parse_model(model, "The new model"))
        evaluator.progress(f"round {rounds}: playing unseen seeds")
        earlier = [result for other, result in results.items() if other is not old]
        result = results[engine] = validation.evaluate(engine)
        on_round(rounds, result)
        fruitless = 0 if all(_gains(result, other) for other in earlier) else fruitless + 1
        learnt_all = earlier and not earlier[-1].disagreements and not result.disagreements
        if learnt_all or fruitless >= _PATIENCE or budget.left < budget.spent - spent_before:
            break
    engine = _choose(results)
    if save and engine is not old:
        plan.game.history.save_model(version.number, engine.model.data)
    timing = _decision_us(engine, validation)
    return Distilled(engine, engine is not old, results[engine], random_mean, rounds, timing, budget.spent)


def model_of(plan: Plan) -> LayaEngine | None:
    """The model of the plan's version, if it has a usable one."""
    with suppress(InputError):
        return load_laya(plan.game, plan.game.history.version(plan.version))
    return None


def _capped(result: StudentScores) -> list[float]:
    """Its scores, capped at the rules'. More on one seed is luck, which must not make up for a loss on another."""
    return list(map(min, result.scores, result.rules_scores))


def _gains(result: StudentScores, other: StudentScores) -> bool:
    agrees_more = result.disagreements < _FEWER_DISAGREEMENTS * other.disagreements
    return agrees_more or sum(_capped(result)) > sum(_capped(other))


def _choose(results: Mapping[LayaEngine, StudentScores]) -> LayaEngine:
    """Of the models that the gate finds no worse than the top scorer, the latest with the fewest disagreements."""
    best = max(map(_capped, results.values()), key=sum)
    passed = [each for each in results if paired_test.is_no_worse(paired_test.of_scores(_capped(results[each]), best))]
    return min(reversed(passed), key=lambda each: results[each].disagreements)


def _decision_us(engine: LayaEngine, validation: ValidationSet) -> tuple[int, int]:
    """The median and the 99th percentile of a decision's time in ONNX Runtime, with encoding."""
    states, micros = [step.timestep.state for episode in validation.episodes for step in episode.steps], [0.0, 0.0]
    for state in states[:: len(states) // _TIMED_STATES + 1]:
        began = time.perf_counter_ns()
        engine.decide(Observation(state=state))
        micros.append((time.perf_counter_ns() - began) / 1000)
    percentiles = statistics.quantiles(micros[2:] if len(micros) > 3 else micros, n=100, method="inclusive")
    return round(percentiles[49]), round(percentiles[98])
