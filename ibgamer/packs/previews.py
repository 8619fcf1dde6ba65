"""A dry run of installing a pack: what it would change."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ibgamer import settings
from ibgamer.errors import InputError
from ibgamer.formats import Model, parse_yaml
from ibgamer.library import origin
from ibgamer.library.game import Definition, Expression, Game
from ibgamer.library.history import History
from ibgamer.library.registry import find_game, folded, game_files, shipped
from ibgamer.packs.models import models_of
from ibgamer.packs.pack import MILESTONES, Pack, PackedGame, digest
from ibgamer.packs.pages import page_of

# Every other key is shown, so that a new key that holds an expression cannot be missed.
_INERT = {"name", "url", "goal", "credits", "actions", "press"}

FolderChange = Literal["new", "same", "updated", "kept", "replaced", "evicted"]


@dataclass(frozen=True)
class Preview:
    """What installing one game would do. `expressions` run in its page, and are keyed by their place in its files.

    `folder` is what happens to the game's own files. The user's are `kept` or `replaced`. Another game of that id is
    `evicted`, with its versions. `numbers` maps the pack's version numbers to the library's, where `added` are new.
    `models` are the library's versions that get one, and `kept_models` those that keep a different one.
    `active` is the version that will play, and `offered` the one that plays in the pack.
    """

    id: str
    reference: str
    name: str
    url: str
    page_files: int
    expressions: dict[str, str]
    folder: FolderChange
    numbers: dict[int, int]
    added: list[int]
    models: list[int]
    kept_models: list[int]
    active: int | None
    offered: int | None


class _Milestones(Model):
    format: Literal[1] = 1
    milestones: dict[str, Expression]


def preview(pack: Pack, replace: bool = False) -> list[Preview]:
    """One for each of the pack's games, in order. Raises if installing it would."""
    for name, data in pack.engines.items():
        path = settings.home() / "engines" / name
        if path.exists() and path.read_bytes() != data and not replace:
            raise InputError(f"You have a different {path}. Rename it, or add --replace.")
    return [_preview(game, pack, replace) for game in pack.games]


def _preview(game: PackedGame, pack: Pack, replace: bool) -> Preview:
    known = [*(path.name for path in settings.home().glob("rules/*")), *game_files()]
    game_id = {folded(name): name for name in known}.get(folded(game.id), game.id)
    history = History(game_id, settings.home(), shipped())
    present = history.versions()
    as_shipped = {version.policy.hash for version in History(game_id, shipped(), None).versions()}
    trained = any(version.record.source is None and version.policy.hash not in as_shipped for version in present)
    folder = _folder(game, game_id, pack, replace, trained)
    related = {version.policy.hash for version in present} & {version.policy.hash for version in game.versions}
    if folder == "new" and trained and not related:
        # They belong to a game that is played by its path, which may be another game altogether.
        if not replace:
            raise InputError(
                f"You have trained a game called {game_id} that is outside the library. If it is this one, copy its "
                f"folder to {settings.home() / 'games'}.\nOtherwise add --replace to set your versions aside."
            )
        folder = "evicted"
    staying = [] if folder == "evicted" else present
    active = history.active() if staying else None
    theirs = models_of(history) if folder != "evicted" and game.models else {}
    by_hash = {version.policy.hash: version.number for version in reversed(staying)}
    numbers, added, last = {}, list[int](), max((version.number for version in staying), default=0)
    for version in game.versions:
        if version.policy.hash not in by_hash:
            added.append(last + len(added) + 1)
            by_hash[version.policy.hash] = added[-1]
        numbers[version.number] = by_hash[version.policy.hash]
    offered = numbers.get(game.active or 0)
    # A choice made with `use` stands until the pack has something new to offer.
    untouched = history.root != settings.home()
    if offered and (replace or active is None or (not trained and (offered in added or untouched))):
        active = offered
    differing = [learnt for learnt, data in game.models.items() if theirs.get(learnt) != data]
    kept = [learnt for learnt in differing if learnt in theirs and not replace and not untouched]
    return Preview(
        id=game_id,
        reference=shlex.quote(game_id),
        name=game.definition.name,
        url=game.definition.url,
        page_files=len(game.page.keys() - {MILESTONES}),
        expressions=_expressions(game.definition) | _milestones(game, pack.source),
        folder=folder,
        numbers=numbers,
        added=added,
        models=sorted(by_hash[learnt] for learnt in differing if learnt not in kept),
        kept_models=sorted(by_hash[learnt] for learnt in kept),
        active=active,
        offered=offered,
    )


def _folder(game: PackedGame, game_id: str, pack: Pack, replace: bool, trained: bool) -> FolderChange:
    in_home = (settings.home() / "games" / game_id).exists()
    try:
        mine = find_game(game_id) if game_id in game_files() else None
    except InputError:
        mine = None
    if mine is None:
        if in_home and not replace:
            raise InputError(f"{settings.home() / 'games' / game_id} is in the way. Move it, or add --replace.")
        return "replaced" if in_home else "new"
    came = origin.origin_of(mine)
    on_disk = _digest_of(mine.file.parent) if came else None
    if on_disk == digest(game.folder()):
        return "updated" if came and came.confined and pack.trusted else "same"
    if not came and _is_same(mine, game):
        return "same"
    if mine.definition.name != game.definition.name:
        if not replace:
            raise InputError(
                f"{game_id} is {mine.definition.name!r} here, but {game.definition.name!r} in {pack.source}.\n"
                "Add --replace to set yours aside with its versions."
            )
        return "evicted"
    unedited = (came.source, came.files) == (pack.source, on_disk) if came else not in_home
    if unedited and not trained:
        return "updated"
    if replace:
        return "replaced"
    if game.definition.perception != mine.definition.perception or game.definition.actions.keys() - mine.actions:
        raise InputError(
            f"{game_id} in {pack.source} has another perception or other actions than yours, so its versions need its "
            "own game.yaml.\nAdd --replace to take it, and set yours aside."
        )
    return "kept"


def _is_same(mine: Game, game: PackedGame) -> bool:
    try:
        page = page_of(mine)
    except InputError:
        return False
    stated = mine.definition.model_dump() | {"url": page.url}
    return stated == game.definition.model_dump() and page.files == game.page


def _digest_of(folder: Path) -> str:
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("[!.]*") if path.is_file()}
    return digest({name: path.read_bytes() for name, path in files.items() if name != origin.FILE_NAME})


def _expressions(definition: Definition) -> dict[str, str]:
    stated = definition.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    return {key: text for key, text in _texts(stated, "") if key != "perception"}


def _milestones(game: PackedGame, source: str) -> dict[str, str]:
    files = {name: data for name, data in game.page.items() if folded(name) == MILESTONES}
    return {
        f"milestones.{key}": expression
        for name, data in files.items()
        for key, expression in parse_yaml(
            data.decode("utf-8-sig", "replace"), _Milestones, f"{source}: games/{game.id}/{name}"
        ).milestones.items()
    }


def _texts(value: object, where: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield where.removeprefix("."), value
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _texts(item, f"{where}[{index}]")
    elif isinstance(value, dict):
        for key, item in value.items():
            if key not in _INERT:
                yield from _texts(item, f"{where}.{key}")
