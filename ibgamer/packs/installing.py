"""Puts a checked pack into the home, and takes a game out of it."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from ibgamer import settings
from ibgamer.errors import InputError
from ibgamer.formats import dump_yaml, write_atomic
from ibgamer.library import origin
from ibgamer.library.history import History
from ibgamer.library.registry import find_game, folded, shipped
from ibgamer.packs.pack import GAME_FOLDERS, Pack, PackedGame, digest
from ibgamer.packs.previews import Preview, preview
from ibgamer.packs.transaction import Transaction, transaction

# A version exists once its rules file does, so that comes last.
_HISTORY_FOLDERS = ("extractors", "models", "rules")


@dataclass(frozen=True)
class Installed:
    """The result of an install. `set_aside` is the folder that has whatever of the user's was replaced."""

    games: list[Preview]
    engines: list[str]
    set_aside: Path | None


def install(pack: Pack, replace: bool = False) -> Installed:
    """All of the pack, or on any failure none of it. Only with `replace` does it displace the user's own work."""
    with transaction(plan.id for plan in preview(pack, replace)) as change:
        # Again, now that nobody else can save a version.
        plans = preview(pack, replace)
        for game, plan in zip(pack.games, plans, strict=True):
            _draft_folder(change, pack, game, plan)
            _draft_history(change, pack, game, plan)
        for name, data in pack.engines.items():
            write_atomic(change.draft / "engines" / name, data)
        for plan in plans:
            _move_in(change, plan)
        for name in pack.engines:
            _put_file(change, Path("engines", name), keep_old=True)
    return Installed(plans, list(pack.engines), change.removed if change.removed.exists() else None)


def removable(name: str) -> str:
    """The id under which the home has files of this game, even if its game.yaml is broken or gone."""
    home = settings.home()
    ids = {folded(path.name): path.name for kind in GAME_FOLDERS for path in home.glob(f"{kind}/[!.]*/")}
    game_id = ids.get(folded(name)) or find_game(name).id
    if game_id not in ids.values():
        raise InputError(f"{home} has nothing of {game_id}. Only what you added, pulled or trained can be removed.")
    return game_id


def remove(name: str) -> Path:
    """Move the user's files of a game to the folder returned. A shipped game is then as it was shipped."""
    game_id = removable(name)
    with transaction([game_id]) as change:
        for kind in reversed(GAME_FOLDERS):
            change.set_aside(Path(kind, game_id))
    return change.removed


def _draft_folder(change: Transaction, pack: Pack, game: PackedGame, plan: Preview) -> None:
    if plan.folder not in ("same", "kept"):
        files = game.folder()
        came = origin.Origin(source=pack.source, confined=not pack.trusted, commit=pack.commit, files=digest(files))
        files[origin.FILE_NAME] = dump_yaml(came.model_dump(exclude_none=True)).encode()
        for name, data in files.items():
            write_atomic(change.draft / "games" / plan.id / name, data)


def _draft_history(change: Transaction, pack: Pack, game: PackedGame, plan: Preview) -> None:
    evicted = plan.folder == "evicted"
    for kind in () if evicted else _HISTORY_FOLDERS:
        if (change.home / kind / plan.id).is_dir():
            shutil.copytree(change.home / kind / plan.id, change.draft / kind / plan.id)
    history = History(plan.id, change.draft, None if evicted else shipped())
    for version in game.versions:
        number = plan.numbers[version.number]
        if number not in history.numbers():
            parent = plan.numbers.get(version.record.parent or 0)
            notes = {"parent": parent if parent and parent < number else None, "source": pack.source}
            history.save(version.policy, version.record.model_copy(update=notes), activate=False)
        if number in plan.models:
            history.save_model(number, game.models[version.policy.hash])
    if plan.active and plan.active != history.active():
        history.use(plan.active)


def _move_in(change: Transaction, plan: Preview) -> None:
    for kind in {"evicted": GAME_FOLDERS, "replaced": ("games",)}.get(plan.folder, ()):
        change.set_aside(Path(kind, plan.id))
    for kind in GAME_FOLDERS:
        folder = Path(kind, plan.id)
        if not (change.draft / folder).exists():
            continue
        if kind == "games" or not (change.home / folder).exists():
            change.put(folder)
            continue
        for file in sorted((change.draft / folder).glob("*.*"), key=lambda file: file.name == "active.yaml"):
            if file.is_file():
                _put_file(change, folder / file.name, keep_old=kind == "models")


def _put_file(change: Transaction, path: Path, keep_old: bool) -> None:
    if (change.home / path).is_file() and (change.home / path).read_bytes() == (change.draft / path).read_bytes():
        return
    if keep_old:
        change.set_aside(path)
    change.put(path)
