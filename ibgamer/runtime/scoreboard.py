"""Scores that can be compared: every version of a game on the same seeds, at its own length, beside blind play."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ibgamer.browser.options import Options
from ibgamer.browser.response import Response
from ibgamer.browser.site import Site
from ibgamer.errors import InputError, PolicyError
from ibgamer.library.game import Game
from ibgamer.library.history import Version
from ibgamer.library.scores import Score, StoredScores, definition_hash, read_scores, write_scores
from ibgamer.runtime.blind_play import blind_play_cost, find_blind_play
from ibgamer.runtime.measuring import interval95, seeds_are_alike
from ibgamer.runtime.plan import Plan, make_plan
from ibgamer.runtime.playing import OnEpisode, play
from ibgamer.runtime.pool import Pool
from ibgamer.runtime.results import Episode, Played
from ibgamer.runtime.seeds import REPORTING, describe_seeds

SEEDS = REPORTING[:32]

OnProgress = Callable[[str, float], None]


@dataclass(frozen=True)
class Scoreboard:
    """Each version's score and blind play's, in episodes of `seconds` on the same `seeds`. None is not yet measured.

    `blind_player` says in words what blind play does. `note` says why stored scores, if any, no longer count.
    """

    seeds: str
    seconds: float
    versions: Mapping[int, Score | None]
    blind: Score | None
    blind_player: str | None
    note: str | None

    @property
    def is_complete(self) -> bool:
        return None not in (self.blind, *self.versions.values())

    def mean_of(self, version: int | None) -> float | None:
        score = self.versions.get(version or 0)
        return score.mean if score else None

    def to_json(self) -> dict[str, Any]:
        versions = [{"version": number} | (score or Score()).model_dump() for number, score in self.versions.items()]
        return vars(self) | {"versions": versions, "blind": (self.blind or Score()).model_dump()}


def scoreboard(game: Game, pool: Pool | None = None, on_progress: OnProgress = lambda _, __: None) -> Scoreboard:
    """The scores that are stored, which takes no browser. With a `pool`, those that are missing are measured first.

    `on_progress` gets the stage and the fraction done after each episode. It may raise to stop: finished scores stay.
    """
    versions = game.history.versions()
    stored, note = _still_valid(game, pool.options if pool else Options.from_settings())
    if pool:
        stored, note = _measure_missing(pool, game, versions, stored, on_progress), None
    scores = {version.number: stored.policies.get(version.policy.hash) for version in versions}
    return Scoreboard(stored.seeds, game.definition.seconds, scores, stored.blind, stored.blind_player, note)


def _empty(game: Game, staggered: bool = False) -> StoredScores:
    return StoredScores(definition=definition_hash(game), seeds=describe_seeds(SEEDS), staggered=staggered)


def _still_valid(game: Game, options: Options) -> tuple[StoredScores, str | None]:
    """The stored scores, or else none and the reason."""
    empty = _empty(game)
    try:
        stored = read_scores(game)
        if not stored or stored.seeds != empty.seeds:
            return empty, None
        if stored.definition != empty.definition:
            return empty, "Its game.yaml has changed since its scores were measured."
        if _files_differ(Site(game, options), stored.files):
            return empty, "The game's files have changed since its scores were measured."
    except InputError as error:
        return empty, str(error)
    return stored, None


def _files_differ(site: Site, files: Mapping[str, str]) -> bool:
    """Of those that are at hand, in a folder or a snapshot. Nothing is downloaded."""
    answers = ((site.respond(url), sha256) for url, sha256 in files.items())
    return any(isinstance(answer, Response) and answer.sha256 != sha256 for answer, sha256 in answers)


def _measure_missing(
    pool: Pool, game: Game, versions: list[Version], stored: StoredScores, on_progress: OnProgress
) -> StoredScores:
    """All start again if seeds turn out to make no difference, or if a download brings other files than were stored."""
    plan = replace(make_plan(game, "random"), stagger=stored.staggered)
    measured = {policy_hash for policy_hash, score in stored.policies.items() if not score.problem}
    missing = {version.policy.hash: version for version in versions[::-1] if version.policy.hash not in measured}
    total, done = len(SEEDS) * len(missing) + (0 if stored.blind else blind_play_cost(plan) + len(SEEDS)), 0

    def on_episode(_: Episode) -> None:
        nonlocal done
        done += 1
        on_progress(stage, done / total)

    for policy_hash, version in missing.items():
        stage = f"playing v{version.number}"
        score, episodes = _play_version(pool, plan, version, on_episode)
        # Only the first to play, the newest, decides: a poor version may lose before chance has a say.
        is_first = all(each.problem for each in stored.policies.values())
        stagger = stored.staggered or (is_first and seeds_are_alike(episodes))
        if stagger != stored.staggered or any(
            stored.files.get(url, sha) != sha for url, sha in _served(episodes).items()
        ):
            return _measure_missing(pool, game, versions, _empty(game, stagger), on_progress)
        stored = _save(game, stored, episodes, policies=stored.policies | {policy_hash: score})
    if not stored.blind:
        stage = "blind play"
        player = find_blind_play(pool, plan, on_episode)
        played = play(pool, plan.with_policy(player), SEEDS, on_episode)
        stored = _save(game, stored, played.episodes, blind=_score(played), blind_player=player.description)
    return stored


def _play_version(pool: Pool, plan: Plan, version: Version, on_episode: OnEpisode) -> tuple[Score, Sequence[Episode]]:
    """One that no longer fits its game must not keep the others from being measured."""
    try:
        rules = plan.with_engine("rules", version.number)
    except InputError as error:
        return Score(problem=str(error)), ()
    try:
        played = play(pool, rules, SEEDS, on_episode)
    except PolicyError as error:
        return Score(problem=str(error)), ()
    return _score(played), played.episodes


def _score(played: Played) -> Score:
    lost = sum(episode.ended == "over" for episode in played.episodes)
    return Score(mean=played.mean, ci95=interval95(played.scores), lost=lost)


def _served(episodes: Sequence[Episode]) -> dict[str, str]:
    return {url: sha256 for episode in episodes for url, sha256 in sorted(episode.files.items())}


def _save(game: Game, stored: StoredScores, episodes: Sequence[Episode], **changes: object) -> StoredScores:
    stored = stored.model_copy(update=changes | {"files": stored.files | _served(episodes)})
    write_scores(game, stored)
    return stored
