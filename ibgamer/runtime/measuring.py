"""A plan's mean score with its interval, beside blind and random play and, seed for seed, a rival."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from ibgamer.engines import RandomEngine
from ibgamer.runtime.blind_play import find_blind_play
from ibgamer.runtime.plan import Plan
from ibgamer.runtime.playing import OnEpisode, play
from ibgamer.runtime.pool import Pool
from ibgamer.runtime.results import Episode, Played
from ibgamer.runtime.seeds import check_seeds

Interval = tuple[float, float]

MEASURED_EPISODES = 100
_PROBED_SEEDS = 8


def interval95(values: Sequence[float]) -> Interval | None:
    """Student's interval for the mean. One value has none."""
    from scipy.special import stdtrit

    if len(values) < 2:
        return None
    half = float(stdtrit(len(values) - 1, 0.975)) * statistics.stdev(values) / math.sqrt(len(values))
    return statistics.fmean(values) - half, statistics.fmean(values) + half


def seeds_are_alike(episodes: Sequence[Episode]) -> bool:
    """Whether several seeds all gave the very same episode."""
    return len({episode.seed for episode in episodes}) > 1 and len({episode.digest for episode in episodes}) == 1


@dataclass(frozen=True)
class Measured:
    """A `mean` score with its 95% confidence interval `ci95`, beside `blind_mean` and `random_mean` on the same seeds.

    Blind play is the best of the players that ignore the screen, and `blind_player` says in words which that is.
    """

    played: Played
    random: Played
    rival: Played | None = None
    _: KW_ONLY
    blind: Played
    blind_player: str

    @property
    def mean(self) -> float:
        return self.played.mean

    @property
    def random_mean(self) -> float:
        return self.random.mean

    @property
    def blind_mean(self) -> float:
        return self.blind.mean

    @property
    def ci95(self) -> Interval | None:
        return interval95(_by_seed(self.played))

    @property
    def differences(self) -> list[float]:
        """For each seed, how much more was scored than the rival did."""
        pairs = zip(_by_seed(self.played), _by_seed(self.rival), strict=True) if self.rival else ()
        return [ours - theirs for ours, theirs in pairs]

    def to_json(self) -> dict[str, Any]:
        document = self.played.to_json() | {"ci95": self.ci95, "random_mean": self.random_mean}
        document |= {"blind_mean": self.blind_mean, "blind_player": self.blind_player}
        if self.rival:
            differences = self.differences
            document["against"] = {
                "version": self.rival.version,
                "mean": self.rival.mean,
                "difference": statistics.fmean(differences),
                "ci95": interval95(differences),
                "wins": sum(difference > 0 for difference in differences),
                "losses": sum(difference < 0 for difference in differences),
            }
        return document


def _by_seed(played: Played) -> list[float]:
    """A repeated seed is no new evidence."""
    return list({episode.seed: episode.score for episode in played.episodes}.values())


def rival_of(plan: Plan, name: str) -> Plan:
    """The plan for `--against`: a version's number, or an engine on the same version."""
    number = name.lower().removeprefix("v")
    return plan.with_engine("rules", int(number)) if number.isdecimal() else plan.with_engine(name, plan.version)


def measure(
    pool: Pool, plan: Plan, seeds: Sequence[int], rival: Plan | None = None, on_episode: OnEpisode | None = None
) -> Measured:
    check_seeds(seeds)
    played = play(pool, plan, seeds, on_episode)
    if len(set(seeds)) >= _PROBED_SEEDS and seeds_are_alike(played.episodes):
        plan = replace(plan, stagger=True)
        played = play(pool, plan, seeds, on_episode)

    def same_conditions(other: Plan) -> Played:
        return play(pool, replace(other, stagger=plan.stagger), seeds, on_episode)

    random = played if isinstance(plan.engine, RandomEngine) else same_conditions(plan.with_policy(None))
    against = (random if isinstance(rival.engine, RandomEngine) else same_conditions(rival)) if rival else None
    player = find_blind_play(pool, plan, on_episode)
    blind = same_conditions(plan.with_policy(player))
    return Measured(played, random, against, blind=blind, blind_player=player.description)
