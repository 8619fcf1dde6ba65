"""The one gate. Nothing else saves a trained version."""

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
from ibgamer.runtime.seeds import GATING, TUNING, describe_seeds
from ibgamer.training import paired
from ibgamer.training.evaluator import Bout, Evaluator, OutOfTimeError
from ibgamer.training.screening import SEEDS, screen

MAX_REGRESSION_SEEDS = 8
# The seeds that a coder is shown.
PRACTICE = TUNING[:16]

Outcome = Literal["kept", "worse", "inconclusive", "broken"]


@dataclass(frozen=True)
class Candidate:
    policy: Policy
    author: str
    why: str = ""


@dataclass(frozen=True)
class Verdict:
    """`mean` and `parent_mean` are over the same `pairs` of gating seeds. `version` is set if it was kept."""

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
class Match:
    """Two policies on the same seeds, which follow from the pair: trying again cannot buy a luckier draw."""

    evaluator: Evaluator
    policy: Policy
    rival: Policy | None
    rival_name: str
    lagless: bool = False
    ours: list[Episode] = field(default_factory=list)
    theirs: list[Episode] = field(default_factory=list)

    def differences(self, pairs: int) -> list[float]:
        chance = random.Random(f"{self.policy.hash} {self.rival and self.rival.hash} {self.lagless}")
        first = chance.choice(GATING[: -paired.MOST_PAIRS])
        seeds = range(first + len(self.ours), first + pairs)
        lag = " without lag" if self.lagless else ""
        self.evaluator.progress(f"gate, against {self.rival_name}{lag}: pairs {len(self.ours) + 1} to {pairs}")
        ours, theirs = (self.evaluator.play(side, seeds, self.lagless) for side in (self.policy, self.rival))
        self.ours += ours
        self.theirs += theirs
        return [one.score - other.score for one, other in zip(self.ours, self.theirs, strict=True)]

    def standing(self) -> str:
        means = f"{_mean(self.ours):,.6g} against {_mean(self.theirs):,.6g}"
        return f"{means} for {self.rival_name}, on {len(self.ours)} fresh seeds"


def broken(error: Exception) -> Verdict:
    """A coder reads the reason, so it names no seed."""
    return Verdict("broken", re.sub(r" on seed \d+", "", str(error)))


def gate(evaluator: Evaluator, candidate: Candidate, parent: Version | None) -> Verdict:
    """Save the candidate if it beats `parent`, or random play, and make it active if it beats the active version."""
    if parent and candidate.policy.hash == parent.policy.hash:
        return Verdict("inconclusive", f"It is the same policy as v{parent.number}.")
    rival, name = (parent.policy, f"v{parent.number}") if parent else (None, "random play")
    match = Match(evaluator, candidate.policy, rival, name)
    try:
        screened = screen(evaluator, candidate.policy)
        verdict = replace(_judge(match), stripped=screened.stripped, flags=screened.flags)
    except PolicyError as error:
        return broken(error)
    except OutOfTimeError:
        return Verdict("inconclusive", f"Time ran out after {len(match.ours)} pairs of episodes.")
    if not verdict.kept:
        return verdict
    version, remark = _save(match, candidate, parent, verdict.flags)
    active, standing = _contend(evaluator, version, parent)
    return replace(verdict, version=version.number, active=active, reason=verdict.reason + remark + standing)


def _judge(match: Match) -> Verdict:
    finding = paired.compare(match.differences)
    opening = {"better": "Better", "worse": "Worse", "inconclusive": "No clear gain"}[finding]
    errors = sorted({error for episode in match.ours for error in episode.errors})
    threw = f" The page threw: {errors[0]:.200}" if errors and finding != "better" else ""
    verdict = Verdict(
        "kept" if finding == "better" else finding,
        f"{opening}: {match.standing()}.{threw}",
        pairs=len(match.ours),
        mean=_mean(match.ours),
        ci95=interval95([episode.score for episode in match.ours]),
        parent_mean=_mean(match.theirs),
    )
    if verdict.kept and match.evaluator.plan.lag:
        lagless = Match(match.evaluator, match.policy, match.rival, match.rival_name, lagless=True)
        if not paired.is_no_worse(lagless.differences):
            return replace(
                verdict, outcome="worse", reason=f"Better with lag, but worse without: {lagless.standing()}."
            )
    return verdict


def _save(match: Match, candidate: Candidate, parent: Version | None, flags: Sequence[str]) -> tuple[Version, str]:
    evaluator, history = match.evaluator, match.evaluator.game.history
    scored = Scored(
        mean=_mean(match.ours),
        against=_mean(match.theirs),
        seeds=describe_seeds([episode.seed for episode in match.ours]),
        seconds=evaluator.plan.seconds,
        lag=str(evaluator.plan.lag),
        game_files=files_hash(match.ours),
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
        twins = [each for each in map(history.version, history.numbers()) if each.policy.hash == candidate.policy.hash]
        return twins[0] if twins else history.save(candidate.policy, record, activate=history.active() is None), remark


def _regression_seeds(evaluator: Evaluator, policy: Policy, parent: Version) -> tuple[list[int], str]:
    """The parent's own, and the practice seeds that it lost and this policy does not."""
    inherited = parent.record.regression_seeds
    try:
        evaluator.progress("replaying old failures")
        lost = [episode.seed for episode in evaluator.play(parent.policy, PRACTICE) if episode.ended == "over"]
        episodes = evaluator.play(policy, list(dict.fromkeys([*lost, *inherited])))
    except (OutOfTimeError, PolicyError):
        return inherited, ""
    fixed = [episode.seed for episode in episodes if episode.ended != "over" and episode.seed not in inherited]
    again = sum(episode.ended == "over" and episode.seed in inherited for episode in episodes)
    remark = f" It loses {again} of the {len(inherited)} regression seeds again." if again else ""
    return [*fixed, *inherited][:MAX_REGRESSION_SEEDS], remark


def _contend(evaluator: Evaluator, version: Version, parent: Version | None) -> tuple[bool, str]:
    """Whether it became active, and if not, why. Another run may change the active version meanwhile."""
    history, beaten = evaluator.game.history, {None, version.number, parent.number if parent else None}
    while True:
        with settings.lock(settings.home(), f"gate-{evaluator.game.id}"):
            if (active := history.active()) in beaten:
                history.use(version.number)
                return True, ""
        match = Match(evaluator, version.policy, history.version(active).policy, f"v{active}")
        try:
            if not _plays(evaluator, match.rival):
                beaten.add(active)
                continue
            if paired.compare(match.differences) != "better":
                return False, f" v{active} stays active: {match.standing()}."
        except OutOfTimeError:
            return False, f" v{active} stays active, since time ran out before the two were compared."
        except PolicyError as error:
            return False, f" v{active} stays active, since the two could not be compared. {broken(error).reason}"
        beaten.add(active)


def _plays(evaluator: Evaluator, policy: Policy | None) -> bool:
    return min(evaluator.scores([Bout(policy, seed) for seed in SEEDS])) > -math.inf


def _mean(episodes: Sequence[Episode]) -> float:
    return statistics.fmean(episode.score for episode in episodes)
