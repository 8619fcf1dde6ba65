"""The gate, which decides whether a candidate becomes a version. Nothing else saves a trained one."""

import math
import random
import re
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from ibgamer import settings
from ibgamer.errors import PolicyError
from ibgamer.library.history import Record, Scored, Version
from ibgamer.policy import Policy
from ibgamer.runtime import Episode
from ibgamer.runtime.measuring import interval95
from ibgamer.runtime.results import files_hash
from ibgamer.runtime.seeds import GATING, describe_seeds
from ibgamer.training import paired_test
from ibgamer.training.budget import OutOfBudgetError
from ibgamer.training.evaluator import PRACTICE, Evaluator
from ibgamer.training.screening import SEEDS, screen

MAX_REGRESSION_SEEDS = 8

Outcome = Literal["kept", "worse", "inconclusive", "broken"]


@dataclass(frozen=True)
class Candidate:
    """A policy that is not yet a version, with who wrote it and why."""

    policy: Policy
    author: str
    why: str = ""


@dataclass(frozen=True)
class Verdict:
    """What the gate decided. The means are over the same `pairs` of seeds, and `version` is set if it was kept."""

    outcome: Outcome
    reason: str
    version: int | None = None
    active: bool = False
    pairs: int = 0
    mean: float | None = None
    ci95: tuple[float, float] | None = None
    parent_mean: float | None = None
    stripped: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()

    @property
    def kept(self) -> bool:
        return self.outcome == "kept"


@dataclass
class PairedEpisodes:
    """Two policies' episodes on the same seeds. Those follow from the pair, so a retry cannot draw luckier ones."""

    evaluator: Evaluator
    policy: Policy
    rival: Policy | None
    rival_name: str
    lagless: bool = False
    ours: list[Episode] = field(default_factory=list)
    theirs: list[Episode] = field(default_factory=list)

    def differences(self, pairs: int) -> list[float]:
        rng = random.Random(f"{self.policy.hash} {self.rival and self.rival.hash} {self.lagless}")
        first = rng.choice(GATING[: -paired_test.MOST_PAIRS])
        seeds = range(first + len(self.ours), first + pairs)
        lag = " without lag" if self.lagless else ""
        self.evaluator.progress(f"gate, against {self.rival_name}{lag}: pairs {len(self.ours) + 1} to {pairs}")
        ours, theirs = (self.evaluator.play(side, seeds, self.lagless) for side in (self.policy, self.rival))
        self.ours += ours
        self.theirs += theirs
        return [one.score - other.score for one, other in zip(self.ours, self.theirs, strict=True)]

    def summary(self) -> str:
        means = f"{_mean(self.ours):,.6g} against {_mean(self.theirs):,.6g}"
        return f"{means} for {self.rival_name}, on {len(self.ours)} fresh seeds"


def broken(error: Exception) -> Verdict:
    """The verdict on a candidate that failed. A coder reads the reason, so it names no seed."""
    return Verdict("broken", re.sub(r" on seed \d+", "", str(error)))


def gate(evaluator: Evaluator, candidate: Candidate, parent: Version | None) -> Verdict:
    """Save the candidate if it beats `parent`, or random play, and make it active if it beats the active version."""
    if parent and candidate.policy.hash == parent.policy.hash:
        if candidate.author == "search":
            return Verdict("inconclusive", f"The tuner found no better numbers than v{parent.number}'s.")
        return Verdict("inconclusive", f"It is the same policy as v{parent.number}.")
    rival, name = (parent.policy, f"v{parent.number}") if parent else (None, "random play")
    played = PairedEpisodes(evaluator, candidate.policy, rival, name)
    try:
        stripped, flags = screen(evaluator, candidate.policy)
        verdict = replace(_judge(played), stripped=stripped, flags=flags)
    except PolicyError as error:
        return broken(error)
    except OutOfBudgetError:
        return Verdict("inconclusive", f"{evaluator.budget.end_message} after {len(played.ours)} pairs of episodes.")
    if not verdict.kept:
        return verdict
    version, remark = _save(played, candidate, parent, verdict.flags)
    active, summary = _activate(evaluator, version, parent)
    return replace(verdict, version=version.number, active=active, reason=verdict.reason + remark + summary)


def _judge(played: PairedEpisodes) -> Verdict:
    finding = paired_test.compare(played.differences)
    opening = {"better": "Better", "worse": "Worse", "inconclusive": "No clear gain"}[finding]
    errors = sorted({error for episode in played.ours for error in episode.errors})
    threw = f" The page threw: {errors[0]:.200}" if errors and finding != "better" else ""
    verdict = Verdict(
        "kept" if finding == "better" else finding,
        f"{opening}: {played.summary()}.{threw}",
        pairs=len(played.ours),
        mean=_mean(played.ours),
        ci95=interval95([episode.score for episode in played.ours]),
        parent_mean=_mean(played.theirs),
    )
    if verdict.kept and played.evaluator.plan.lag:
        lagless = replace(played, lagless=True, ours=[], theirs=[])
        if not paired_test.is_no_worse(lagless.differences):
            return replace(verdict, outcome="worse", reason=f"Better with lag, but worse without: {lagless.summary()}.")
    return verdict


def _save(
    played: PairedEpisodes, candidate: Candidate, parent: Version | None, flags: Sequence[str]
) -> tuple[Version, str]:
    evaluator, history = played.evaluator, played.evaluator.game.history
    scored = Scored(
        mean=_mean(played.ours),
        against=_mean(played.theirs),
        seeds=describe_seeds([episode.seed for episode in played.ours]),
        seconds=evaluator.plan.seconds,
        lag=str(evaluator.plan.lag),
        game_files=files_hash(played.ours),
        browser=evaluator.pool.browser_version,
    )
    seeds, remark = _regression_seeds(evaluator, candidate.policy, parent) if parent else ([], "")
    record = Record(
        parent=parent.number if parent else None,
        author=candidate.author,
        why=candidate.why,
        scored=scored,
        flags=list(flags),
        regression_seeds=seeds,
    )
    with settings.lock(settings.home(), f"gate-{evaluator.game.id}"):
        # A resumed run, or the same files submitted twice, must not save one policy again.
        saved = [each for each in map(history.version, history.numbers()) if each.policy.hash == candidate.policy.hash]
        return saved[0] if saved else history.save(candidate.policy, record, activate=history.active() is None), remark


def _regression_seeds(evaluator: Evaluator, policy: Policy, parent: Version) -> tuple[list[int], str]:
    """The parent's own, and the practice seeds that it lost and this policy does not."""
    inherited = parent.record.regression_seeds
    try:
        evaluator.progress("replaying old failures")
        lost = [episode.seed for episode in evaluator.play(parent.policy, PRACTICE) if episode.ended == "over"]
        episodes = evaluator.play(policy, list(dict.fromkeys([*lost, *inherited])))
    except (OutOfBudgetError, PolicyError):
        return inherited, ""
    fixed = [episode.seed for episode in episodes if episode.ended != "over" and episode.seed not in inherited]
    again = sum(episode.ended == "over" and episode.seed in inherited for episode in episodes)
    remark = f" It loses {again} of the {len(inherited)} regression seeds again." if again else ""
    return [*fixed, *inherited][:MAX_REGRESSION_SEEDS], remark


def _activate(evaluator: Evaluator, version: Version, parent: Version | None) -> tuple[bool, str]:
    """Make it active if it beats the active version, which another run may change meanwhile. If not, says why."""
    history, beaten = evaluator.game.history, {None, version.number, parent.number if parent else None}
    while True:
        with settings.lock(settings.home(), f"gate-{evaluator.game.id}"):
            if (active := history.active()) in beaten:
                history.use(version.number)
                return True, ""
        played = PairedEpisodes(evaluator, version.policy, history.version(active).policy, f"v{active}")
        try:
            still_plays = min(evaluator.scores([evaluator.job(played.rival, seed) for seed in SEEDS])) > -math.inf
            if still_plays and paired_test.compare(played.differences) != "better":
                return False, f" v{active} stays active: {played.summary()}."
        except OutOfBudgetError:
            return False, f" v{active} stays active, since the budget ran out before the two were compared."
        except PolicyError as error:
            return False, f" v{active} stays active, since the two could not be compared. {broken(error).reason}"
        beaten.add(active)


def _mean(episodes: Sequence[Episode]) -> float:
    return statistics.fmean(episode.score for episode in episodes)
