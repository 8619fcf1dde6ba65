"""Options that commands share. Each decorator turns its flags into one argument of the command."""

import functools
import os
import re
import shlex
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ibgamer.api.choices import options_of, plan_of, seeds_of
from ibgamer.cli.output import Output
from ibgamer.errors import InputError
from ibgamer.library.registry import find_game, game_files
from ibgamer.runtime import Lag, Options, Plan, Pool
from ibgamer.runtime.seeds import MAX_EPISODES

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


def _options(**flags: Any) -> Options:
    if flags["offline"]:
        os.environ["IBGAMER_OFFLINE"] = "1"  # Model clients and the Hub read it too.
    return replace(options_of(flags), notify=Output().note)


def _plan(game: str, engine: str | None, **flags: Any) -> Plan:
    return plan_of(find_game(game), engine or "rules", flags)


def _plan_or_random(game: str, engine: str | None, **flags: Any) -> Plan:
    """Like `_plan`, but a game with no policy is played at random, and so is a page with no game.yaml."""
    if not re.match(r"https?://|.*\.html?$", game, re.IGNORECASE):
        return plan_of(find_game(game), engine or None, flags)
    if flags["version"] is not None or flags["extractor"] or flags["rules"] or (engine or "random").lower() != "random":
        raise InputError(f"A bare page can only be played at random. Add it first: ibgamer add {shlex.quote(game)}")
    from ibgamer.adding import quick_game  # Playing a known game imports no trainer.

    options = _options(**click.get_current_context().params)
    with Pool(options) as pool, Output().bar("Starting the browser", None) as bar:
        return plan_of(quick_game(pool, game, bar.update), "random", flags)


_game_name = click.argument("game", shell_complete=_complete_game)

game_or_page_argument = click.argument("target", metavar="URL|FOLDER|GAME", shell_complete=_complete_game)
game_argument = bundle("game", lambda game: find_game(game), game=_game_name)

seconds_option = click.option("--seconds", type=float, help="Episode time limit, in game time.  [default: the game's]")
lag_option = click.option(
    "--lag",
    metavar="MS",
    callback=lambda _, __, text: Lag.parse(text or "0"),
    help="Input latency in milliseconds: 45, or 45-60 for a range.",
)
url_option = click.option("--url", metavar="ADDRESS", help="Load the page from here, in place of game.yaml's `url`.")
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
    workers=click.option("--workers", type=int, help="Parallel browsers.  [default: one per core]"),
    offline=click.option("--offline", is_flag=True, help="Use no network: let nothing leave this machine."),
    mirror=click.option("--mirror", multiple=True, metavar="URL=DIR", help="Serve a URL prefix from a folder."),
    refresh=click.option("--refresh", is_flag=True, help="Download a remote game again, and renew its snapshot."),
    headed=click.option("--headed", is_flag=True, help="Open a browser window, instead of running headless."),
)

_plan_parameters: dict[str, Decorator] = dict(  # noqa: C408
    game=_game_name,
    engine=click.option("--engine", metavar="NAME", help="rules, random, or another engine.  [default: rules]"),
    version=click.option("--version", type=int, help="The policy version to play.  [default: the active one]"),
    extractor=click.option("--extractor", type=Path, metavar="FILE", help="Play this draft extractor. Saves nothing."),
    rules=click.option("--rules", type=Path, metavar="FILE", help="Play these draft rules. Saves nothing."),
    seconds=seconds_option,
    tick=click.option("--tick", type=float, metavar="MS", help="Decision interval.  [default: the policy's]"),
    lag=lag_option,
    url=url_option,
    loop=click.option(
        "--loop",
        type=click.Choice(["page", "host"]),
        default="page",
        help="Run the policy in the page, or in Python.",
    ),
)
plan_options = bundle("plan", _plan, **_plan_parameters)
plan_options_or_random = bundle("plan", _plan_or_random, **_plan_parameters)


def seed_options(default_episodes: int) -> Decorator:
    """Gives the command `seeds`."""
    return bundle(
        "seeds",
        lambda **flags: seeds_of(flags, default_episodes, spelling="--{}"),
        seed=click.option("--seed", type=int, help="The random seed, or with --episodes the first."),
        seeds=click.option("--seeds", metavar="LIST", help="Random seeds to play, as 1-32 or 7,9,7."),
        episodes=click.option(
            "--episodes",
            type=click.IntRange(1, MAX_EPISODES),
            metavar="N",
            help=f"Play this many seeds in a row.  [default: {default_episodes}]",
        ),
    )
