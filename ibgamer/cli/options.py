"""Options that commands share. Each decorator turns its flags into one argument of the command."""

import functools
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ibgamer.cli.output import Output
from ibgamer.errors import InputError
from ibgamer.library.game import Game
from ibgamer.library.registry import find_game, game_files
from ibgamer.runtime import Lag, Options, Plan, Pool, make_plan
from ibgamer.runtime.seeds import MAX_EPISODES, REPORTING, check_seeds, parse_seeds

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


def bundle(name: str, make: Callable[..., object], **parameters: Decorator) -> Decorator:
    """A decorator that adds `parameters`, and gives the command what `make` makes of their values, as `name`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def bundled(**values: Any) -> Any:
            made = make(**{key: values.pop(key) for key in parameters})
            return command(**values, **{name: made})

        decorated: Command = bundled
        for add in reversed(parameters.values()):
            decorated = add(decorated)
        return decorated

    return decorate


def _complete_game(_: click.Context, __: click.Parameter, start: str) -> list[str]:
    return [game_id for game_id in game_files() if game_id.startswith(start)]


def _options(workers: int | None, offline: bool, mirror: Sequence[str], refresh: bool, headed: bool) -> Options:
    if offline:
        os.environ["IBGAMER_OFFLINE"] = "1"  # Model clients and the Hub read it too.
    options = Options.from_settings(workers, offline, mirror, headed)
    return replace(options, refresh=refresh, notify=Output().note)


def _plan(game: str, engine: str | None, **choices: Any) -> Plan:
    return make_plan(find_game(game), engine or "rules", **choices)


def _bare_game(page: str) -> Game:
    """A page with no game.yaml is looked at first, under the command's own browser options."""
    from ibgamer.adding import quick_game  # Playing a known game imports no trainer.

    flags = click.get_current_context().params
    options = _options(*(flags[name] for name in ("workers", "offline", "mirror", "refresh", "headed")))
    with Pool(options) as pool, Output().bar("Starting the browser", None) as bar:
        return quick_game(pool, page, bar.update)


def _plan_or_random(game: str, engine: str | None, **choices: Any) -> Plan:
    if re.match(r"https?://|.*\.html?$", game, re.IGNORECASE):
        if choices["version"] is not None or (engine or "random").lower() != "random":
            raise InputError(f"A bare page can only be played at random. Add it first: ibgamer add {game}")
        return make_plan(_bare_game(game), "random", **choices)
    found = find_game(game)
    has_policy = found.history.numbers() or choices["version"] is not None
    return make_plan(found, engine or ("rules" if has_policy else "random"), **choices)


def _game(game: str) -> Game:
    return find_game(game)


_game_name = click.argument("game", shell_complete=_complete_game)

game_argument = bundle("game", _game, game=_game_name)

seconds_option = click.option("--seconds", type=float, help="Game time of an episode.  [default: the game's]")
lag_option = click.option(
    "--lag",
    metavar="MS",
    callback=lambda _, __, text: Lag.parse(text or "0"),
    help="Land each input this late: 45, or 45-60 for a range.",
)
cluster_option = click.option("--cluster", metavar="ADDRESS", help="Play the episodes on this Ray cluster.")
record_option = click.option(
    "--record",
    metavar="FILE",
    type=click.Path(path_type=Path),
    callback=lambda _, __, path: path and Path(os.path.expanduser(path)),  # noqa: PTH111 (Path's own can raise)
    help="Write a replay (.json), a GIF or a video (.mp4, .webm). Several seeds give FILE-SEED for each.",
)

browser_options = bundle(
    "options",
    _options,
    workers=click.option("--workers", type=int, help="Browsers that play at once.  [default: one per core]"),
    offline=click.option("--offline", is_flag=True, help="Let nothing leave this machine."),
    mirror=click.option("--mirror", multiple=True, metavar="URL=DIR", help="Serve a URL prefix from a folder."),
    refresh=click.option("--refresh", is_flag=True, help="Visit a remote game again, and renew its snapshot."),
    headed=click.option("--headed", is_flag=True, help="Open a browser window."),
)

_plan_parameters: dict[str, Decorator] = dict(  # noqa: C408
    game=_game_name,
    engine=click.option("--engine", metavar="NAME", help="rules, random, or another engine.  [default: rules]"),
    version=click.option("--version", type=int, help="The version to play.  [default: the active one]"),
    seconds=seconds_option,
    tick=click.option("--tick", type=float, metavar="MS", help="Game time between decisions.  [default: the policy's]"),
    lag=lag_option,
    loop=click.option(
        "--loop", type=click.Choice(["page", "host"]), default="page", help="Decide inside the page, or in Python."
    ),
)
plan_options = bundle("plan", _plan, **_plan_parameters)
plan_options_or_random = bundle("plan", _plan_or_random, **_plan_parameters)


def seed_options(default_episodes: int) -> Decorator:
    """Gives the command `seeds`."""

    def make(seed: int | None, seeds: str | None, episodes: int | None) -> list[int]:
        if seeds is not None:
            if seed is not None or episodes is not None:
                raise InputError("--seeds lists every episode. Leave out --seed and --episodes, or leave out --seeds.")
            return parse_seeds(seeds)
        first = REPORTING.start if seed is None else seed
        chosen = range(first, first + (episodes or (default_episodes if seed is None else 1)))
        check_seeds(chosen)
        return list(chosen)

    return bundle(
        "seeds",
        make,
        seed=click.option("--seed", type=int, help="The seed to play, or with --episodes the first."),
        seeds=click.option("--seeds", metavar="LIST", help="Seeds to play, as 1-32 or 7,9,7."),
        episodes=click.option(
            "--episodes",
            type=click.IntRange(1, MAX_EPISODES),
            metavar="N",
            help=f"Play this many seeds in a row.  [default: {default_episodes}]",
        ),
    )
