"""The gate's first half, on tuning seeds: a candidate compiles, raises nothing and decides quickly."""

from collections.abc import Callable, Sequence

from ibgamer.briefing import audit_play
from ibgamer.errors import PolicyError
from ibgamer.policy import Policy
from ibgamer.runtime import Episode, Trace
from ibgamer.runtime.results import Timing
from ibgamer.training.evaluator import PRACTICE, Evaluator, Screened

LIMIT_US = 1000
SEEDS = PRACTICE[:4]
_AUDITED_STEPS = 2000
# Timing ends once so many replays in a row have left this share of the slow decisions slow.
_PATIENCE, _STILL_SLOW = 3, 0.9


def screen(evaluator: Evaluator, policy: Policy) -> Screened:
    """Try a candidate, unless it has passed under these conditions. Raises a PolicyError if it fails."""
    key = evaluator.key(policy)
    if key not in evaluator.screened:
        evaluator.progress("trying the candidate")
        episodes = evaluator.play(policy, SEEDS, trace=Trace(every=1, last=_AUDITED_STEPS, micros=True))
        # How many replays it takes depends on the machine's load, so a budget of episodes does not count them.
        jobs = [evaluator.job(policy, seed, trace=Trace(micros=True)) for seed in SEEDS]
        check_speed(_micros(episodes), lambda: _micros(evaluator.pool.episodes(jobs, lambda _: evaluator.progress())))
        evaluator.remember(policy, episodes)
        stripped = sorted({path for episode in episodes for path in episode.stripped})
        audit = audit_play(evaluator.pool, jobs[0].plan, episodes)
        evaluator.screened[key] = Screened(tuple(stripped), audit)
    return evaluator.screened[key]


def check_speed(micros: Sequence[int], replay: Callable[[], Sequence[int]]) -> None:
    """Raise a PolicyError if decisions are slow in themselves. `replay` times the same decisions again.

    Other programs can only add time, and they interrupt other decisions in each replay, so each decision counts with
    its best time. Replays go on while they clear slow ones: load changes how many it takes, and not the answer.
    """
    slow_counts: list[int] = []
    while (timing := Timing.of(micros)).p99 >= LIMIT_US:
        slow_counts.append(sum(spent >= LIMIT_US for spent in micros))
        if len(slow_counts) > _PATIENCE and slow_counts[-1] >= _STILL_SLOW * slow_counts[-1 - _PATIENCE]:
            raise PolicyError(
                f"Its slowest 1% of decisions take {timing.p99 / 1000:g} ms or more, and must take under 1 ms. "
                f"The median is {timing.p50 / 1000:g} ms."
            )
        micros = [min(pair) for pair in zip(micros, replay(), strict=False)]


def _micros(episodes: Sequence[Episode]) -> list[int]:
    """Each decision's time, but for an episode's first, which compiles the extractor."""
    return [spent for episode in episodes for spent in episode.micros[1:]]
