"""The gate's first half, on tuning seeds: a candidate compiles, raises nothing and decides quickly."""

from collections.abc import Sequence

from ibgamer.briefing import audit
from ibgamer.errors import PolicyError
from ibgamer.policy import Policy
from ibgamer.runtime import Episode, Trace
from ibgamer.runtime.results import Timing
from ibgamer.runtime.seeds import TUNING
from ibgamer.training.evaluator import Evaluator

LIMIT_US = 1000
SEEDS = TUNING[:4]
_TIMINGS = 5
_AUDITED_STEPS = 2000


def screen(evaluator: Evaluator, policy: Policy) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Try a candidate. Gives the fields that the guard stripped and the leak audit's flags, or raises a PolicyError."""
    evaluator.progress("trying the candidate")
    episodes = evaluator.play(policy, SEEDS, trace=Trace(every=1, last=_AUDITED_STEPS, micros=True))
    _check_speed(evaluator, policy, episodes)
    stripped = sorted({path for episode in episodes for path in episode.stripped})
    return tuple(stripped), tuple(audit(episodes, evaluator.game.actions))


def _check_speed(evaluator: Evaluator, policy: Policy, episodes: Sequence[Episode]) -> None:
    """Refuse slow decisions. Other programs slow some in any one run, so each keeps its best time of several."""
    fastest = _micros(episodes)
    for _ in range(_TIMINGS - 1):
        if Timing.of(fastest).p99 < LIMIT_US:
            return
        # How many replays it takes depends on the machine's load, so a budget of episodes does not count them.
        jobs = [evaluator.job(policy, seed, trace=Trace(micros=True)) for seed in SEEDS]
        again = _micros(evaluator.pool.episodes(jobs, lambda _: evaluator.progress()))
        fastest = [min(pair) for pair in zip(fastest, again, strict=False)]
    if (p99 := Timing.of(fastest).p99) >= LIMIT_US:
        raise PolicyError(
            f"Its slowest 1% of decisions take {p99 / 1000:g} ms or more, and must take under 1 ms. "
            f"The median is {Timing.of(fastest).p50 / 1000:g} ms."
        )


def _micros(episodes: Sequence[Episode]) -> list[int]:
    """Each decision's time, but for an episode's first, which compiles the extractor."""
    return [spent for episode in episodes for spent in episode.micros[1:]]
