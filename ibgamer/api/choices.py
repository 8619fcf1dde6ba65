"""Turns options into a plan, seeds and a pool. The API's keywords and the command line's flags both come here."""

import itertools
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar, cast

import pydantic
from typing_extensions import TypedDict  # Pydantic cannot read the standard one before Python 3.12.

from ibgamer.cluster import open_pool
from ibgamer.engines.function import Function, FunctionEngine
from ibgamer.errors import InputError, suggestion
from ibgamer.library.game import Game
from ibgamer.library.history import read_policy
from ibgamer.library.registry import find_game
from ibgamer.policy import Policy
from ibgamer.runtime import Lag, Options, Plan, Pool, make_plan
from ibgamer.runtime.seeds import MAX_EPISODES, REPORTING, check_seeds, parse_seeds

GameName = str | os.PathLike[str]
Seeds = str | Iterable[int]
Kind = TypeVar("Kind", bound=Mapping[str, Any])


class Browsing(TypedDict, total=False):
    workers: int | None
    offline: bool
    mirror: Mapping[str, str | Path]
    refresh: bool
    headed: bool


class EpisodeKeywords(Browsing, total=False):
    seconds: float | None
    lag: float | str | None


class PlanKeywords(EpisodeKeywords, total=False):
    version: int | None
    tick: float | None
    url: str | None


class PlayKeywords(PlanKeywords, total=False):
    seed: int | None
    seeds: Seeds | None
    episodes: int | None
    loop: Literal["page", "host"]


class Learning(EpisodeKeywords, total=False):
    coder: str | None
    model: str | None
    effort: str | None
    base_url: str | None
    start: int | Literal["none"] | None
    minutes: float | None
    episodes: pydantic.PositiveInt | None
    seed: int | None
    iterations: int | None
    max_tokens: pydantic.PositiveInt | None
    context: int | None
    note: str | None


def checked(given: Mapping[str, Any], kind: type[Kind]) -> Kind:
    """`given`, with a misspelt name or a wrong type refused before a browser starts."""
    for name in given.keys() - kind.__annotations__:
        raise InputError(f"Unknown argument {name!r}. {suggestion(name, kind.__annotations__)}")
    try:
        return cast(Kind, _adapter(kind).validate_python(given))
    except pydantic.ValidationError as error:
        name, why = str(error.errors()[0]["loc"][0]), error.errors()[0]["msg"]
        raise InputError(f"{name}={given[name]!r:.60} cannot be used. {why}.") from None


_adapter: Callable[[Any], pydantic.TypeAdapter[Any]] = cache(pydantic.TypeAdapter)


def game_of(name: GameName) -> Game:
    return find_game(game_name(name))


def game_name(name: GameName) -> str | Path:
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"A game is a library id, or the path of a game.yaml or its folder, not {name!r:.60}.")
    return name if isinstance(name, str) else Path(name)


def plan_of(game: Game, engine: str | Function | None, choices: Mapping[str, Any]) -> Plan:
    """The plan that the options ask for. With no engine, the rules play, or random play if the game has none.

    A function plays on the policy's extractor, if the game has one. `extractor` and `rules` are the files of a draft.
    """
    if not isinstance(engine, str | None) and not callable(engine):
        raise InputError(f"An engine is a name, or a function from an Observation to an action, not {engine!r:.60}.")
    version, lag = choices.get("version"), choices.get("lag") or 0
    draft = _draft(game, engine, choices)
    default = "rules" if version is not None or game.history.numbers() else "random"
    plan = make_plan(
        game.at(choices.get("url")),
        "random" if draft else engine if isinstance(engine, str) else default,
        version,
        seconds=choices.get("seconds"),
        tick=choices.get("tick"),
        lag=lag if isinstance(lag, Lag) else Lag.parse(str(lag)),
        loop=choices.get("loop", "page"),
    )
    if draft:
        return plan.with_policy(draft)
    return replace(plan, engine=FunctionEngine(engine, game), engine_name="python") if callable(engine) else plan


def _draft(game: Game, engine: object, choices: Mapping[str, Any]) -> Policy | None:
    """The policy in the given files, if there are any. The half that is not given is the chosen version's."""
    extractor, rules, version = choices.get("extractor"), choices.get("rules"), choices.get("version")
    if not (extractor or rules):
        return None
    if str(engine or "rules").lower() != "rules":
        raise InputError("A draft is played by its rules. Leave out --engine, or --extractor and --rules.")
    needs_base = version is not None or (not (extractor and rules) and game.history.active() is not None)
    policy = read_policy(extractor, rules, game.history.version(version).policy if needs_base else None, game.history)
    policy.check(game.actions, str(rules or extractor))
    return policy


def seeds_of(choices: Mapping[str, Any], default_episodes: int, spelling: str = "`{}`") -> list[int]:
    """The seeds that `seed`, `seeds` and `episodes` ask for. `spelling` is how an error writes an option's name."""
    seed, listed, episodes = choices.get("seed"), choices.get("seeds"), choices.get("episodes")
    if listed is None:
        first = REPORTING.start if seed is None else seed
        listed = range(first, first + ((default_episodes if seed is None else 1) if episodes is None else episodes))
    elif seed is not None or episodes is not None:
        names = map(spelling.format, ("seeds", "seed", "episodes"))
        raise InputError("{0} lists every episode. Leave out {1} and {2}, or leave out {0}.".format(*names))
    try:
        seeds = parse_seeds(listed) if isinstance(listed, str) else list(itertools.islice(listed, MAX_EPISODES + 1))
    except pydantic.ValidationError:
        raise InputError('`seeds` takes whole numbers, as range(1, 33), [7, 9, 7] or "1-32".') from None
    check_seeds(seeds)
    return seeds


def options_of(choices: Mapping[str, Any], engine: object = None) -> Options:
    """The browsers' options. A function gets one worker by default, since it may not be thread-safe."""
    workers, mirror = choices.get("workers"), choices.get("mirror", ())
    options = Options.from_settings(
        1 if workers is None and callable(engine) else workers,
        choices.get("offline", False),
        [f"{url}={folder}" for url, folder in mirror.items()] if isinstance(mirror, Mapping) else mirror,
        choices.get("headed", False),
    )
    return replace(options, refresh=choices.get("refresh", False))


def pool_of(choices: Browsing, engine: object = None, cluster: str | None = None) -> Pool:
    if cluster is None:
        return Pool(options_of(choices, engine))
    if callable(engine):
        raise InputError("A function of your own plays on this machine only. Leave out `cluster`.")
    return open_pool(options_of(choices), cluster)


@contextmanager
def offline_if(choices: Browsing) -> Iterator[None]:
    """Model clients and engine servers learn of offline mode from the environment, where an empty value is none."""
    before = os.environ.get("IBGAMER_OFFLINE", "")
    if choices.get("offline"):
        os.environ["IBGAMER_OFFLINE"] = "1"
    try:
        yield
    finally:
        if choices.get("offline"):
            os.environ["IBGAMER_OFFLINE"] = before
