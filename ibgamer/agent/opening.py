"""From what the user names, a game, an address or an environment, to its Screen."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ibgamer import settings
from ibgamer.agent.gym_screen import GymScreen
from ibgamer.agent.milestones import read_milestones
from ibgamer.agent.page_screen import PageScreen
from ibgamer.agent.screen import Screen
from ibgamer.engines.registry import playable_version
from ibgamer.errors import InputError
from ibgamer.formats import dump_yaml, parse_yaml
from ibgamer.library.game import MAX_SECONDS, Definition, Game, Read
from ibgamer.library.history import History
from ibgamer.library.registry import find_game, slug
from ibgamer.runtime import Pool
from ibgamer.runtime.seeds import REPORTING, check_seeds

_NO_PERCEPTION = {"read": "null"}


@dataclass(frozen=True)
class Target:
    """What to play: a GAME, a web address, an HTML file, or gym:ENV_ID.

    With `state`, the screen's status has one: that of a game's `version`, or of its active one. `overrides` are keys of
    game.yaml, such as `over` and `viewport`, and `gym_arguments` go to `gymnasium.make`.
    """

    name: str
    seed: int = REPORTING.start
    seconds: float | None = None
    state: bool = False
    version: int | None = None
    overrides: Mapping[str, Any] = field(default_factory=dict)
    gym_arguments: Mapping[str, Any] = field(default_factory=dict)


@contextlib.contextmanager
def open_screen(pool: Pool, target: Target) -> Iterator[Screen]:
    """A new episode, at its start. A thread has one browser screen open at a time."""
    check_seeds([target.seed])
    if target.seconds is not None and not 0 < target.seconds <= MAX_SECONDS:
        raise InputError(f"An episode lasts more than 0 and at most {MAX_SECONDS:,} seconds, not {target.seconds:g}.")
    if target.version is not None and not target.state:
        raise InputError("--version chooses whose state is shown. Add --see state, or leave it out.")
    if target.name.lower().startswith("gym:"):
        with contextlib.closing(_gym_screen(target)) as screen:
            yield screen
    else:
        yield _page_screen(pool, target)


def _gym_screen(target: Target) -> GymScreen:
    if target.overrides or target.version is not None:
        raise InputError(f"--{next(iter(target.overrides), 'version')} is for pages, not for gym:. Leave it out.")
    screen = GymScreen(target.name[len("gym:") :], target.seed, target.seconds or MAX_SECONDS, target.gym_arguments)
    if target.state and screen.status.state is None:
        screen.close()
        raise InputError(f"{target.name} gives a picture, not a state. Use --see screen or --see caption.")
    return screen


def _page_screen(pool: Pool, target: Target) -> PageScreen:
    if target.gym_arguments:
        raise InputError("--gym-arg is for gym:ENV_ID, not for pages. Leave it out.")
    bare = bool(re.match(r"(https?|file)://|.*\.html?$", target.name, re.IGNORECASE))
    if bare and target.state:
        raise InputError("--see state needs a game with a policy. For an address, use --see screen or --see caption.")
    game = _bare_page(target.name) if bare else find_game(target.name)
    policy = playable_version(game, target.version).policy if target.state else None
    given = {**target.overrides, **({"seconds": target.seconds} if target.seconds else {})}
    checked = _definition(game.definition.url, given)
    changes = {key: getattr(checked, key) for key in given} | ({} if policy else {"perception": Read(**_NO_PERCEPTION)})
    game = replace(game, definition=game.definition.model_copy(update=changes))
    return PageScreen(pool, game, target.seed, policy, {} if bare else read_milestones(game), follows=bare)


def _bare_page(address: str) -> Game:
    """A game of which nothing is known but where it is."""
    path = Path(address).expanduser().resolve()
    if "://" not in address and not path.is_file():
        raise InputError(f"{address} does not exist. Check the path, or start a web address with https://.")
    definition = _definition(address if "://" in address else path.as_uri(), {"seconds": MAX_SECONDS})
    parts = urlsplit(definition.url)
    game_id = slug(parts.hostname or Path(parts.path).stem)
    # `file` is where an error says that the definition came from. Only a local page needs it to be a real place.
    file = Path(parts.hostname) if parts.hostname else path
    return Game(game_id, address, file, definition, History(game_id, settings.home(), None))


def _definition(url: str, keys: Mapping[str, Any]) -> Definition:
    least = {"name": "page", "url": url, "perception": _NO_PERCEPTION, "actions": {"wait": {}}}
    return parse_yaml(dump_yaml({**least, **keys}), Definition, "the command line")
