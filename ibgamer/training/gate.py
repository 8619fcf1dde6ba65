"""The gate, which decides whether a candidate becomes a version. Nothing else saves a trained one."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ibgamer import settings
from ibgamer.errors import PolicyError
from ibgamer.library.history import Record, Scored, Version
from ibgamer.policy import Policy
from ibgamer.runtime import Lag
from ibgamer.runtime.measuring import interval95
from ibgamer.runtime.results import files_hash
from ibgamer.runtime.seeds import describe_seeds
from ibgamer.training import paired_test
from ibgamer.training.budget import OutOfBudgetError
from ibgamer.training.comparing import Comparison, PairedEpisodes, block_of, compare, mean_score
from ibgamer.training.evaluator import PRACTICE, Evaluator
from ibgamer.training.screening import screen

MAX_REGRESSION_SEEDS = 8
_LEARNERS_CONTEST_SHARE = 0.1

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


def broken(error: Exception) -> Verdict:
    """The verdict on a candidate that failed. A coder reads the reason, so it names no seed."""
    return Verdict("broken", re.sub(r" on seed \d+", "", str(error)))


def gate(evaluator: Evaluator, candidate: Candidate, parent: Version | None, earlier: Sequence[Policy] = ()) -> Verdict:
    """Save the candidate if it beats `parent`, or else blind play, and make it active if it beats the active version.

    `earlier` are the candidates that this evaluator's run has already played against `parent`.
    """
    if parent and candidate.policy.hash == parent.policy.hash:
        if candidate.author == "search":
            return Verdict("inconclusive", f"The tuner found no better numbers than v{parent.number}'s.")
        return Verdict("inconclusive", f"It is the same policy as v{parent.number}.")
    rival = parent.policy if parent else evaluator.blind_play()
    name = f"v{parent.number}" if parent else f"blind play ({evaluator.blind_play().description})"
    played = PairedEpisodes(evaluator, candidate.policy, rival, name, block_of(candidate.policy, earlier))
    try:
        stripped, audit = screen(evaluator, candidate.policy)
        comparison = compare(played)
        verdict = replace(_judge(played, comparison), stripped=stripped, flags=audit.flags)
    except PolicyError as error:
        return broken(error)
    except OutOfBudgetError:
        return Verdict("inconclusive", f"{evaluator.budget.end_message} after {len(played.ours)} pairs of episodes.")
    if not verdict.kept:
        return verdict
    if comparison.broke_tie:
        # The record's two means are equal, so its words must say why it was kept.
        candidate = replace(candidate, why=f"{candidate.why} {verdict.reason}".strip())
    version, remark = _save(played, candidate, parent, verdict.flags)
    evaluator.game.history.save_audit(version, audit)
    # A run that learns from nothing has better uses for its budget than a close contest with an old version.
    with evaluator.budget.at_most(_LEARNERS_CONTEST_SHARE if candidate.author == "learn" else math.inf):
        active, summary = _activate(evaluator, version, parent)
    return replace(verdict, version=version.number, active=active, reason=verdict.reason + remark + summary)


def _judge(played: PairedEpisodes, comparison: Comparison) -> Verdict:
    finding = comparison.finding
    opening = {"better": "Better", "worse": "Worse", "inconclusive": "No clear gain"}[finding]
    errors = sorted({error for episode in played.ours for error in episode.errors})
    threw = f" The page threw: {errors[0]:.200}" if errors and finding != "better" else ""
    verdict = Verdict(
        "kept" if finding == "better" else finding,
        f"{opening}: {comparison.summary}.{threw}",
        pairs=len(played.ours),
        mean=mean_score(played.ours),
        ci95=interval95([episode.score for episode in played.ours]),
        parent_mean=mean_score(played.theirs),
    )
    if verdict.kept and played.evaluator.plan.lag:
        lagless = played.with_lag(Lag())
        if not paired_test.is_no_worse(lagless.differences):
            return replace(verdict, outcome="worse", reason=f"Better with lag, but worse without: {lagless.summary()}.")
    return verdict


def _save(
    played: PairedEpisodes, candidate: Candidate, parent: Version | None, flags: Sequence[str]
) -> tuple[Version, str]:
    evaluator, history = played.evaluator, played.evaluator.game.history
    scored = Scored(
        mean=mean_score(played.ours),
        against=mean_score(played.theirs),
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
    inherited, fixed = parent.record.regression_seeds, list[int]()
    try:
        evaluator.progress("replaying old failures")
        again = sum(episode.ended == "over" for episode in evaluator.recall(policy, inherited))
        practised = evaluator.recall(parent.policy, [seed for seed in PRACTICE if seed not in inherited])
        lost = [episode.seed for episode in practised if episode.ended == "over"]
        while lost and (room := MAX_REGRESSION_SEEDS - len(fixed)):
            fixed += [episode.seed for episode in evaluator.recall(policy, lost[:room]) if episode.ended != "over"]
            lost = lost[room:]
    except (OutOfBudgetError, PolicyError):
        return inherited, ""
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
        rival = history.version(active).policy
        played = PairedEpisodes(evaluator, version.policy, rival, f"v{active}", version.policy.hash)
        try:
            still_plays = min(evaluator.practice_scores(rival)) > -math.inf
            if still_plays and (comparison := compare(played)).finding != "better":
                return False, f" v{active} stays active: {comparison.summary}."
        except OutOfBudgetError:
            return False, f" v{active} stays active, since the budget ran out before the two were compared."
        except PolicyError as error:
            return False, f" v{active} stays active, since the two could not be compared. {broken(error).reason}"
        beaten.add(active)
