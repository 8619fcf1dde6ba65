"""Takes a candidate from outside a training run through the tuner and the gate."""

import json
import random
import statistics
import time
from dataclasses import replace
from pathlib import Path

from ibgamer import settings
from ibgamer.errors import PolicyError
from ibgamer.formats import dump_yaml, write_atomic
from ibgamer.library.history import Version
from ibgamer.runtime import Plan, Pool
from ibgamer.training.evaluator import Evaluator, OnStage
from ibgamer.training.gate import Candidate, Verdict, broken, gate
from ibgamer.training.screening import SEEDS, screen
from ibgamer.training.standing import Standing, duration
from ibgamer.training.tuning import tunable, tune

TUNING_SECONDS = 60.0
_SAVE_EVERY_S = 2


class Submission:
    """One candidate on its way to a verdict, under `plan`'s conditions.

    As it goes, its `folder` has the candidate as last tuned and what has been measured, so that a stop loses neither.
    """

    def __init__(self, pool: Pool, plan: Plan, candidate: Candidate, on_progress: OnStage | None = None) -> None:
        candidate.policy.check(plan.game.actions, "The candidate")
        self.folder: Path = settings.home() / "submissions" / plan.game.id / candidate.policy.hash[:12]
        self._candidate, self._on_progress = candidate, on_progress or (lambda _: None)
        self._evaluator = Evaluator(pool, plan, self._progress)
        self._stage, self._saved_at, self._tuning_ends = "starting", 0.0, 0.0

    def run(self, parent: Version | None, tuning_seconds: float) -> Verdict:
        """Tune and gate it. With no `tuning_seconds`, its params stay as they are."""
        evaluator, remarks = self._evaluator, []
        try:
            evaluator.adjust_episodes(parent.policy if parent else None)
        except PolicyError as error:
            # A version that no longer plays, after the game changed, must not stand in the way of its repair.
            parent, remarks = None, [f"Its parent could not play: {broken(error).reason}"]
            evaluator.adjust_episodes(None)
        if tuning_seconds and tunable(self._candidate.policy):
            try:
                self._tune(parent, tuning_seconds)
            except PolicyError as error:
                return broken(error)
        verdict = gate(evaluator, self._candidate, parent)
        self._save()
        return replace(verdict, reason=" ".join([verdict.reason, *evaluator.remarks(), *remarks]))

    def stopped(self) -> Verdict:
        """What had been measured when `run` was interrupted. It is no verdict of the test."""
        self._save()
        standing, history = self._evaluator.standing or Standing(""), self._evaluator.game.history
        pairs = standing.to_json()["pairs"]
        saved = [each.number for each in history.versions() if each.policy.hash == self._candidate.policy.hash]
        reason = f"Stopped at: {self._stage.partition(':')[0]}. So far: {standing.describe() or 'no score'}."
        return Verdict(
            "inconclusive",
            reason + "".join(f" The policy is saved, as v{number}." for number in saved[:1]),
            pairs=len(pairs),
            mean=statistics.fmean(ours for ours, _ in pairs) if pairs else None,
            parent_mean=statistics.fmean(theirs for _, theirs in pairs) if pairs else None,
        )

    def _tune(self, parent: Version | None, seconds: float) -> None:
        evaluator, policy = self._evaluator, self._candidate.policy
        screen(evaluator, policy)
        sides = (policy, parent.policy if parent else evaluator.blind_play())
        ours, theirs = ({each.seed: each.score for each in evaluator.recall(side, SEEDS)} for side in sides)
        evaluator.standing = Standing(f"v{parent.number}" if parent else "blind play", ours, theirs)
        self._tuning_ends = time.monotonic() + seconds
        self._candidate = tune(evaluator, self._candidate, random.Random(policy.hash), seconds)
        self._save()

    def _progress(self, stage: str) -> None:
        self._stage = stage
        if self._evaluator.standing and time.monotonic() - self._saved_at > _SAVE_EVERY_S:
            self._save()
        left = f"; at most {duration(self._tuning_ends - time.monotonic())} more" if stage.startswith("tuning") else ""
        self._on_progress(stage + left)

    def _save(self) -> None:
        policy, standing, self._saved_at = self._candidate.policy, self._evaluator.standing, time.monotonic()
        measured = {"format": 1, "stage": self._stage.partition(":")[0], **(standing.to_json() if standing else {})}
        write_atomic(self.folder / "extractor.js", policy.extractor)
        write_atomic(self.folder / "rules.yaml", dump_yaml(policy.rules.model_dump(mode="json", exclude_none=True)))
        write_atomic(self.folder / "measured.json", json.dumps(measured))
