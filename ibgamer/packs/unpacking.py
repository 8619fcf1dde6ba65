"""Reads untrusted files into a Pack. Names and sizes are checked before reading, and hashes before parsing."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from ibgamer.errors import InputError, suggestion
from ibgamer.formats import MAX_BYTES, parse_yaml, read_yaml
from ibgamer.library.game import Definition
from ibgamer.library.history import History
from ibgamer.library.registry import FILE_NAME, folded
from ibgamer.packs.checks import check_paths, check_sizes, leaves_folder, page_problem
from ibgamer.packs.models import policy_hash
from ibgamer.packs.pack import MANIFEST, MAX_VERSIONS, FileEntry, Manifest, Pack, PackedGame, game_of, sha256
from ibgamer.scratch import ScratchFolder

_TRUST = "If you trust its author, get it as a file and run: ibgamer library import FILE --trust"


class PackSource(Protocol):
    """Where a pack is read from: a repo at one commit, a zip file or a folder. `sizes` has every file in it."""

    name: str
    commit: str | None
    sizes: dict[str, int]

    def read(self, paths: Sequence[str]) -> Mapping[str, bytes]: ...


def read_manifest(source: PackSource) -> Manifest:
    if MANIFEST not in source.sizes:
        raise InputError(
            f"{source.name} holds no packs: it has no {MANIFEST}.\n"
            "Check the name, or make one with `ibgamer library push` or `ibgamer library export`."
        )
    name = f"{source.name}: {MANIFEST}"
    if source.sizes[MANIFEST] > MAX_BYTES:
        raise InputError(f"{name} is over the limit of {MAX_BYTES:,} bytes. Ask its author to split the pack.")
    manifest = parse_yaml(source.read([MANIFEST])[MANIFEST].decode("utf-8-sig", "replace"), Manifest, name)
    check_paths(manifest.files, source.name)
    ids = {game_of(path) for path in manifest.files} - {None}
    if ids != manifest.games.keys() or len(ids) != len(set(map(folded, manifest.games))):
        raise InputError(f"{name} lists games and files that do not match. Ask its author to pack it again.")
    return manifest


def unpack(source: PackSource, games: Sequence[str] = (), trusted: bool = False) -> Pack:
    """These games of the pack, or all of them."""
    for path in source.sizes:
        if leaves_folder(path):
            raise InputError(f"{source.name}: the path {path!r:.120} leaves the pack. Do not use this pack.")
        if folded(path).startswith("engines/") and not trusted:
            raise InputError(
                f"{source.name} holds an engine file, {path!r:.80}, which could send a key elsewhere.\n{_TRUST}"
            )
    manifest = read_manifest(source)
    ids = _chosen(manifest, games, source.name)
    entries = {path: entry for path, entry in manifest.files.items() if game_of(path) in (*ids, None)}
    if missing := entries.keys() - source.sizes.keys():
        raise InputError(
            f"{source.name} lacks {min(missing)}, which its {MANIFEST} lists. Ask for it to be packed again."
        )
    check_sizes({path: max(entry.size, source.sizes[path]) for path, entry in entries.items()}, source.name)
    files = {path: _verified(data, entries[path], path, source) for path, data in source.read(list(entries)).items()}
    packed = [_parse(game_id, files, source.name) for game_id in ids]
    for game in packed:
        if not trusted and (problem := page_problem(game.definition.url, game.page)):
            raise InputError(f"{source.name}: {game.id}'s page, {game.definition.url!r:.120}, is {problem}.\n{_TRUST}")
    engines = {path.removeprefix("engines/"): data for path, data in files.items() if game_of(path) is None}
    return Pack(packed, engines, source.name, source.commit, trusted)


def _chosen(manifest: Manifest, games: Sequence[str], source: str) -> list[str]:
    ids = {folded(game_id): game_id for game_id in manifest.games}
    if not ids:
        raise InputError(f"{source} holds no packs: its {MANIFEST} lists no game. Check the name.")
    for name in games:
        if folded(name) not in ids:
            raise InputError(f"{source} has no game {name!r}. {suggestion(name, manifest.games)}")
    return list(dict.fromkeys(ids[folded(name)] for name in games or ids))


def _verified(data: bytes, entry: FileEntry, path: str, source: PackSource) -> bytes:
    # On Windows, git and editors change a text file's line ends and add a byte order mark.
    for form in (data, data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")):
        if len(form) == entry.size and sha256(form) == entry.sha256:
            return form
    raise InputError(
        f"{source.name}: {path} does not match its size and hash in {MANIFEST}, so it was damaged or edited.\n"
        "Get the pack again, or ask its author to pack it again."
    )


def _parse(game_id: str, files: Mapping[str, bytes], source: str) -> PackedGame:
    own = {path: data for path, data in files.items() if game_of(path) == game_id}
    page = {path.split("/", 2)[2]: data for path, data in own.items() if path.startswith("games/")}
    if page.pop(FILE_NAME, None) is None:
        raise InputError(f"{source} lacks games/{game_id}/{FILE_NAME}. Ask for it to be packed again.")
    with ScratchFolder() as folder:
        for path, data in own.items():
            if path.endswith((".yaml", ".js")):
                Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, path).write_bytes(data)
        history = History(game_id, folder, None)
        if len(history.numbers()) > MAX_VERSIONS:
            raise InputError(f"{source}: {game_id} has over {MAX_VERSIONS} versions, the limit for a game in a pack.")
        try:
            definition = read_yaml(Path(folder, "games", game_id, FILE_NAME), Definition)
            versions, active = history.versions(), history.active()
        except InputError as error:
            raise InputError(f"{source}: {str(error).replace(str(folder) + os.sep, '')}") from None
    models, hashes = {}, {version.policy.hash for version in versions}
    for path in filter(re.compile("models/").match, own):
        learnt = policy_hash(own[path], f"{source}: {path}")
        if learnt not in hashes:
            raise InputError(
                f"{source}: {path} is a model of none of the pack's versions. Ask for it to be packed again."
            )
        models[learnt] = own[path]
    game = PackedGame(game_id, definition, page, versions, active, models)
    if game.active_version:
        game.active_version.policy.check(list(definition.actions), f"{source}: {game_id} v{active}")
    return game
