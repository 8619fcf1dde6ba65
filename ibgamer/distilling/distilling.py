"""The distillation loop."""

import random
import statistics
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from threadpoolctl import threadpool_limits

from ibgamer.distilling.episodes import Exam, Player, Result
from ibgamer.distilling.exporting import export
from ibgamer.distilling.student import Student
from ibgamer.engines import Observation
from ibgamer.engines.laya import LayaEngine, load_laya
from ibgamer.engines.laya.model_file import MAX_BYTES, parse_model
from ibgamer.engines.registry import refuse_aiming
from ibgamer.errors import InputError
from ibgamer.runtime import Lag, Plan, Pool
from ibgamer.runtime.playing import require_score
from ibgamer.runtime.seeds import GATING
from ibgamer.training import paired
from ibgamer.training.submitting import check_minutes

MINUTES = 3
GOOD_SHARE = 0.97

_EXAM_SEEDS = 16
_USUAL_LAG = Lag(45, 45)
# Shares of the time allowed.
_LESSON, _STUDY, _EXAM = 0.06, 0.18, 0.07
_PATIENCE = 2
_FEWER_SLIPS = 0.8
_WORSE_BELOW = -1.0
_TIMED_STATES = 2000

OnStage = Callable[[str], None]


@dataclass(frozen=True)
class Distilled:
    """The chosen model and how it played. It `is_new` unless the one that was already there played better."""

    engine: LayaEngine
    is_new: bool
    result: Result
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
    on_round: Callable[[int, Result], None] = lambda _, __: None,
    *,
    save: bool = True,
) -> Distilled:
    """Teach a student the rules of `plan`'s version. The first round always finishes, however short the time."""
    check_minutes(minutes)
    require_score(plan.game)
    version = plan.game.history.version(plan.version)
    refuse_aiming(plan.game, version, "Laya")
    began, allowed, stage = time.monotonic(), (minutes or MINUTES) * 60, ""
    old = model_of(plan)
    # Another try at a version that has a model should meet other states.
    chance = random.Random(old.model.data if old else version.policy.hash)
    player = Player(pool, plan, lambda: on_stage(stage))
    student = Student(lambda state: plan.engine.decide(Observation(state=state)).action, pool.options.workers)

    def begin(name: str, share: float = 0) -> float:
        nonlocal stage
        on_stage(stage := name)
        return time.monotonic() + share * allowed

    first = chance.choice(GATING[:-_EXAM_SEEDS])
    exam = player.exam(range(first, first + _EXAM_SEEDS), [Lag(), plan.lag or _USUAL_LAG], begin("rules play", _EXAM))
    random_mean = exam.random_mean()
    sat = [(old, exam.sit(old))] if old else []
    engine: LayaEngine | None = None
    rounds = fruitless = 0
    while True:
        round_began, rounds = time.monotonic(), rounds + 1
        states = player.lessons(chance, begin(f"round {rounds}: collecting states", _LESSON), engine)
        with threadpool_limits(1):  # Its matrices are small, and idle BLAS threads spin.
            student.study(states, begin(f"round {rounds}: learning", _STUDY))
        model = export(student, plan.game.actions, version.policy.hash)
        if engine and len(model) > MAX_BYTES:
            break
        engine = LayaEngine(parse_model(model, "The new model"))
        begin(f"round {rounds}: playing unseen seeds")
        result = exam.sit(engine)
        on_round(rounds, result)
        earlier = [result for other, result in sat if other is not old]
        fruitless = 0 if all(_gains(result, other) for other in earlier) else fruitless + 1
        sat.append((engine, result))
        learnt_all = earlier and not earlier[-1].slips and not result.slips
        if learnt_all or fruitless >= _PATIENCE or 2 * time.monotonic() - round_began > began + allowed:
            break
    engine, result = _choose(sat)
    if save and engine is not old:
        plan.game.history.save_model(version.number, engine.model.data)
    timing = _decision_us(engine, exam)
    return Distilled(engine, engine is not old, result, random_mean, rounds, timing, time.monotonic() - began)


def model_of(plan: Plan) -> LayaEngine | None:
    with suppress(InputError):
        return load_laya(plan.game, plan.game.history.version(plan.version))
    return None


def _shortfalls(result: Result) -> list[float]:
    """A student that outscores the rules on a seed was lucky there, which must not make up for a loss elsewhere."""
    return [max(0.0, ruled - score) for score, ruled in zip(result.scores, result.ruled, strict=True)]


def _gains(result: Result, other: Result) -> bool:
    return sum(_shortfalls(result)) < sum(_shortfalls(other)) or result.slips < _FEWER_SLIPS * other.slips


def _choose(sat: Sequence[tuple[LayaEngine, Result]]) -> tuple[LayaEngine, Result]:
    """The highest played score. Among those that the seeds cannot tell from it, the one that strays least."""
    best = min((_shortfalls(result) for _, result in sat), key=sum)

    def is_as_good(result: Result) -> bool:
        return (
            paired.t_value([least - own for least, own in zip(best, _shortfalls(result), strict=True)]) > _WORSE_BELOW
        )

    return min((each for each in reversed(sat) if is_as_good(each[1])), key=lambda each: each[1].slips)


def _decision_us(engine: LayaEngine, exam: Exam) -> tuple[int, int]:
    """The median and the 99th percentile, with encoding."""
    states, micros = exam.states, [0.0, 0.0]
    for state in states[:: len(states) // _TIMED_STATES + 1]:
        began = time.perf_counter_ns()
        engine.decide(Observation(state=state))
        micros.append((time.perf_counter_ns() - began) / 1000)
    percentiles = statistics.quantiles(micros[2:] if len(micros) > 3 else micros, n=100, method="inclusive")
    return round(percentiles[49]), round(percentiles[98])
