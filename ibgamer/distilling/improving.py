"""`train --engine laya`: finds out whether the rules or the student lose, and mends that one."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from ibgamer.distilling.distilling import GOOD_SHARE, MINUTES, OnStage, distill, model_of
from ibgamer.distilling.episodes import Player
from ibgamer.engines.laya import LayaEngine
from ibgamer.engines.registry import refuse_aiming
from ibgamer.library.game import Game
from ibgamer.runtime import Lag, Plan, Pool, make_plan
from ibgamer.runtime.seeds import GATING, REPORTING, TUNING
from ibgamer.training import paired
from ibgamer.training.submitting import check_minutes, parent_of
from ibgamer.training.training import Trained

_SEEDS = 32
# Shares of the time allowed.
_MEASURING, _LEAST_DISTILLING = 0.05, 0.25
_GAIN_ABOVE = 1.8


@dataclass(frozen=True)
class Improved:
    """`kept` are the versions whose new model was kept. `before` and `after` are Laya's means on reporting seeds.

    Where there was no model, `before` is random play's.
    """

    loser: Literal["rules", "student"]
    kept: tuple[int, ...]
    before: float | None
    after: float | None
    active: int | None
    seeds: int
    ended: str
    rules: Trained | None

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"rules": self.rules and self.rules.to_json()}


@dataclass(frozen=True)
class _Side:
    """A version's rules and its model. Without a model, it plays at random."""

    plan: Plan
    engine: LayaEngine | None


class Improver:
    """`on_stage` hears of progress. `diagnose` comes first, and `finish` last."""

    def __init__(
        self,
        pool: Pool,
        game: Game,
        minutes: float | None = None,
        lag: Lag | None = None,
        start: int | None = None,
        seconds: float | None = None,
    ) -> None:
        check_minutes(minutes)
        self._pool, self._game, self._allowed = pool, game, (minutes or MINUTES) * 60
        self._deadline = time.monotonic() + self._allowed if minutes else None
        self._active = game.history.active()
        plan = make_plan(game, "random", seconds=seconds, lag=lag)
        if parent := parent_of(game, start):
            refuse_aiming(game, parent, "Laya")
            plan = plan.with_engine("rules", parent.number)
        self._old = _Side(plan, model_of(plan) if parent else None)

    def diagnose(self, on_stage: OnStage) -> tuple[Literal["rules", "student"], str]:
        """Which one loses, and the evidence in words."""
        plan, engine = self._old.plan, self._old.engine
        if not plan.policy:
            return "rules", f"{self._game.id} has no policy, so the rules come first."
        if not engine:
            return "student", f"v{plan.version} has no usable model, so one is distilled."
        player = Player(self._pool, plan, lambda: on_stage("playing the rules and the student"))
        exam = player.exam(TUNING[:_SEEDS], [plan.lag], self._measuring_deadline())
        result = exam.sit(engine)
        share = result.share(exam.random_mean())
        scores = f"Laya scores {result.mean:,.6g} and its rules {result.rules_mean:,.6g} on {len(result.scores)} seeds"
        if share is not None and share < GOOD_SHARE:
            return "student", f"{scores}: the student loses, so it is distilled again."
        return "rules", f"{scores}: the student keeps up, so the rules are trained."

    def finish(self, trained: Trained | None, on_stage: OnStage) -> Improved:
        """Distil the version that `trained` kept, or with None the same one again. Keep the model if it gains."""
        old, new, ended = self._old, None, "The rules did not improve, so the model stays."
        if trained and trained.interrupted:
            return Improved("rules", (), None, None, self._game.history.active(), 0, "Stopped.", trained)
        if not trained or trained.kept:
            new, ended = self._distil(trained, on_stage)
        before, after = self._play(old, new or old, REPORTING[:_SEEDS], lambda: on_stage("measuring before and after"))
        return Improved(
            loser="rules" if trained else "student",
            kept=(new.plan.version,) if new and new.plan.version else (),
            before=statistics.fmean(before),
            after=statistics.fmean(after),
            active=self._game.history.active(),
            seeds=len(before),
            ended=ended,
            rules=trained,
        )

    def _distil(self, trained: Trained | None, on_stage: OnStage) -> tuple[_Side | None, str]:
        old, history = self._old, self._game.history
        plan = old.plan.with_engine("rules", trained.kept[-1]) if trained else old.plan
        left = self._deadline - time.monotonic() - 4 * _MEASURING * self._allowed if self._deadline else self._allowed
        distilled = distill(self._pool, plan, max(left, _LEAST_DISTILLING * self._allowed) / 60, on_stage, save=False)
        new = _Side(plan, distilled.engine)
        theirs, ours = self._play(old, new, GATING[:_SEEDS], lambda: on_stage("comparing with the old model"))
        t = paired.t_value([one - other for one, other in zip(ours, theirs, strict=True)])
        # New rules have passed the gate, so a student that keeps up with them needs no second proof.
        keeps_up = not distilled.result.slips or (distilled.share or 0) >= GOOD_SHARE
        if plan.version and (t > _GAIN_ABOVE or (keeps_up and (trained or not old.engine or t > 0))):
            history.save_model(plan.version, distilled.engine.model.data)
            return new, f"Kept a new model for v{plan.version}."
        if trained and self._active and old.engine:
            history.use(self._active)
        return None, f"The new model for v{plan.version} showed no gain on {len(ours)} fresh seeds, and was not kept."

    def _play(
        self, old: _Side, new: _Side, seeds: range, on_episode: Callable[[], None]
    ) -> tuple[list[float], list[float]]:
        """Both sides' scores on the same seeds: as many as there is time for."""
        lags = [old.plan.lag]
        exam = Player(self._pool, new.plan, on_episode).exam(seeds, lags, self._measuring_deadline())
        ours = exam.sit(new.engine).scores if new.engine else exam.random_scores()
        if old is new:
            return list(ours), list(ours)
        if old.engine and old.plan is not new.plan:
            exam = Player(self._pool, old.plan, on_episode).exam(seeds[: len(ours)], lags)
        return list(exam.sit(old.engine).scores if old.engine else exam.random_scores()), list(ours)

    def _measuring_deadline(self) -> float:
        return time.monotonic() + _MEASURING * self._allowed
