"""Blind play: the best, on tuning seeds, of the players that ignore the screen."""

from dataclasses import dataclass

from ibgamer.engines.blind import MAX_PLAYERS, BlindEngine, blind_players
from ibgamer.runtime.halving import best_of, episodes_needed
from ibgamer.runtime.plan import FRAME_MS, Plan
from ibgamer.runtime.playing import OnEpisode, require_score
from ibgamer.runtime.pool import Pool
from ibgamer.runtime.results import Episode

# Most blind players score nothing on a hard game's first seeds. Of those, one that lasts is the likeliest to.
_POINTS_PER_SECOND = 1e-9


@dataclass(frozen=True)
class Search:
    """How blind play is looked for: in `quick` episodes or whole ones, on `half` the seeds, among so many `players`."""

    quick: bool = False
    half: bool = False
    players: int = MAX_PLAYERS


WHOLE = Search()
# Each takes about half as long as the one before.
QUICK = (Search(quick=True), Search(quick=True, half=True), Search(quick=True, half=True, players=20))


def find_blind_play(pool: Pool, plan: Plan, on_episode: OnEpisode | None = None, search: Search = WHOLE) -> BlindEngine:
    """The best blind player under `plan`'s conditions. `plan.with_policy` makes a plan of it, for the page loop."""
    require_score(plan.game)
    players = _players(plan)[: search.players]
    plans = [plan.with_policy(player) for player in players]
    best = best_of(plans, lambda jobs: list(map(_value, pool.episodes(jobs, on_episode))), search.quick, search.half)
    return players[plans.index(best)]


def blind_play_cost(plan: Plan, search: Search = WHOLE) -> int:
    """How many episodes `find_blind_play` plays."""
    return episodes_needed(len(_players(plan)[: search.players])) // (1 + search.half)


def _players(plan: Plan) -> list[BlindEngine]:
    return blind_players(plan.game.definition.actions, plan.with_policy(None).tick_frames * FRAME_MS)


def _value(episode: Episode) -> float:
    return episode.score + _POINTS_PER_SECOND * episode.game_seconds
