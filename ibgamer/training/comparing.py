"""Compares two policies on gating seeds: by score, and where that ties, by time to win and under more input latency."""

import random
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from ibgamer.engines import BlindEngine
from ibgamer.policy import Policy
from ibgamer.runtime import Episode, Lag
from ibgamer.runtime.plan import MAX_LAG_MS
from ibgamer.runtime.seeds import GATING
from ibgamer.training import paired_test
from ibgamer.training.evaluator import PRACTICE, Evaluator
from ibgamer.training.paired_test import Finding
from ibgamer.training.standing import Standing

# A tie gives the test of scores no chance to err, and its two tie-breaks share the rate.
TIE_BREAK_RATE = paired_test.FALSE_KEEP_RATE / 2
CANDIDATES_PER_BLOCK = 4

_MORE_LAG_MS = (25, 50, 100, 200)
_PROBED_SEEDS = PRACTICE[:8]
_LEAST_STUMBLES = 2


@dataclass
class PairedEpisodes:
    """Two policies' episodes on the same seeds, with the evaluator's input latency or else `lag`.

    The seeds follow from the rival and the `block`, which is a policy's hash, so a retry cannot draw luckier ones.
    """

    evaluator: Evaluator
    policy: Policy
    rival: Policy | BlindEngine
    rival_name: str
    block: str
    lag: Lag | None = None
    ours: list[Episode] = field(default_factory=list)
    theirs: list[Episode] = field(default_factory=list)
    _standing: Standing | None = field(default=None, init=False)

    def with_lag(self, lag: Lag) -> "PairedEpisodes":
        """The same two on other seeds, with this input latency."""
        return replace(self, lag=lag, ours=[], theirs=[])

    def differences(self, pairs: int, value: Callable[[Episode], float] = lambda each: each.score) -> list[float]:
        """Ours less theirs on the first so many seeds, which are played if they have not been."""
        if pairs > len(self.ours):
            self._play(pairs)
        return [value(one) - value(other) for one, other in zip(self.ours, self.theirs, strict=True)][:pairs]

    def worst_loss(self) -> float:
        """What it would lose by scoring nothing on a seed where the rival does the best that it was seen to."""
        theirs = [each.score for each in (*self.theirs, *self.evaluator.recall(self.rival, PRACTICE))]
        return max(theirs) - min(0, *theirs, *(each.score for each in self.ours))

    @property
    def tied(self) -> bool:
        """Whether both survived every episode, with equal scores."""
        pairs = zip(self.ours, self.theirs, strict=True)
        return all(one.score == other.score and "over" not in (one.ended, other.ended) for one, other in pairs)

    def summary(self) -> str:
        means = f"{mean_score(self.ours):,.6g} against {mean_score(self.theirs):,.6g}"
        return f"{means} for {self.rival_name}, on {len(self.ours)} fresh seeds"

    def _play(self, pairs: int) -> None:
        rng = random.Random(f"{self.block} {self.rival.hash} {self.lag}")
        first = rng.choice(GATING[: -paired_test.MOST_PAIRS])
        seeds = range(first + len(self.ours), first + pairs)
        lag = "" if self.lag is None else f" with {self.lag} ms of lag" if self.lag else " without lag"
        stage = f"gate, against {self.rival_name}{lag}: pairs {len(self.ours) + 1} to {pairs}"
        self.evaluator.progress(stage)
        standing = self._standing = self._standing or Standing(self.rival_name)
        standing.planned = pairs

        def note(scores: dict[int, float], episode: Episode) -> None:
            scores[episode.seed], self.evaluator.standing = episode.score, standing
            self.evaluator.progress(f"{stage}; {standing.describe()}; {standing.time_left()}")

        # The rival goes first, so that each of the candidate's episodes makes a pair at once.
        theirs = self.evaluator.recall(self.rival, seeds, self.lag, partial(note, standing.theirs))
        standing.theirs |= {episode.seed: episode.score for episode in theirs}
        self.ours += self.evaluator.play(self.policy, seeds, self.lag, on_done=partial(note, standing.ours))
        self.theirs += theirs


@dataclass(frozen=True)
class Comparison:
    """A finding, and its evidence in words. `broke_tie` says that the scores were equal, and something else decided."""

    finding: Finding
    summary: str
    broke_tie: bool = False


def block_of(policy: Policy, earlier: Sequence[Policy]) -> str:
    """The block of seeds for a candidate, after `earlier` ones met the same rival.

    A few in a row share the first one's, so the rival plays it once. One that comes again gets the block that it had.
    """
    hashes = list(dict.fromkeys(each.hash for each in (*earlier, policy)))
    return hashes[hashes.index(policy.hash) // CANDIDATES_PER_BLOCK * CANDIDATES_PER_BLOCK]


def compare(played: PairedEpisodes) -> Comparison:
    """Play until the test decides. A tie goes to the one that wins sooner, or else holds up under more latency."""
    finding = paired_test.compare(played.differences, played.worst_loss)
    for tie_break in (_by_time, _by_lag) if finding == "inconclusive" else ():
        if played.tied and (comparison := tie_break(played)):
            return comparison
    return Comparison(finding, played.summary())


def mean_score(episodes: Sequence[Episode]) -> float:
    return statistics.fmean(episode.score for episode in episodes)


def _by_time(played: PairedEpisodes) -> Comparison | None:
    finding = paired_test.compare(
        lambda pairs: played.differences(pairs, lambda episode: -episode.game_seconds), rate=TIE_BREAK_RATE
    )
    # The test may have played more pairs, and a lost episode is short too.
    if finding == "inconclusive" or not played.tied:
        return None
    ours, theirs = (statistics.fmean(each.game_seconds for each in side) for side in (played.ours, played.theirs))
    when = "sooner" if finding == "better" else "later"
    return Comparison(finding, f"{played.summary()}, but it wins {when}: in {ours:.4g} s against {theirs:.4g}", True)


def _by_lag(played: PairedEpisodes) -> Comparison | None:
    if not (lag := _lag_that_hurts(played.evaluator, played.rival)):
        return None
    late = played.with_lag(lag)
    finding = paired_test.compare(late.differences, late.worst_loss, TIE_BREAK_RATE)
    if finding == "inconclusive":
        return None
    return Comparison(finding, f"{played.summary()}, but with {lag} ms of input latency {late.summary()}", True)


def _lag_that_hurts(evaluator: Evaluator, rival: Policy | BlindEngine) -> Lag | None:
    """The least added input latency that costs the rival points, if any does. The candidate has no say in it."""
    usual, prompt = evaluator.plan.lag, evaluator.recall(rival, _PROBED_SEEDS)
    for more in _MORE_LAG_MS:
        lag = Lag(min(usual.low + more, MAX_LAG_MS), min(usual.high + more, MAX_LAG_MS))
        evaluator.progress(f"gate, a tie: trying {lag} ms of lag")
        late = evaluator.recall(rival, _PROBED_SEEDS, lag)
        if sum(one.score < other.score for one, other in zip(late, prompt, strict=True)) >= _LEAST_STUMBLES:
            return lag
    return None
