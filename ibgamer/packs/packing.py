"""Makes a Pack of games on this machine, without its paths and keys."""

from collections.abc import Sequence
from dataclasses import replace

from ibgamer import settings
from ibgamer.errors import IbgamerError, InputError
from ibgamer.formats import read_text
from ibgamer.library.engine_files import find_engine_file
from ibgamer.library.game import Definition, Game
from ibgamer.library.history import Record, Version
from ibgamer.library.registry import find_game, game_files
from ibgamer.packs.checks import check_paths, check_sizes
from ibgamer.packs.models import models_of
from ibgamer.packs.pack import MAX_VERSIONS, Pack, PackedGame
from ibgamer.packs.pages import page_of
from ibgamer.packs.privacy import SecretFilter
from ibgamer.policy import Policy, Rules


def own_games() -> list[Game]:
    """The library games that the user has added, pulled or trained."""
    home = settings.home()
    ids = [name for name, file in game_files().items() if file.is_relative_to(home) or (home / "rules" / name).is_dir()]
    if not ids:
        raise InputError(f"{home} has no game of yours. Name one, by its id or its path.")
    return [find_game(game_id) for game_id in ids]


def pack_games(games: Sequence[Game], engines: Sequence[str] = ()) -> tuple[Pack, list[str]]:
    """A pack of these games and named engine files, and the names of the files beside a page that were left out."""
    secrets, packed, left_out = SecretFilter(), [], []
    distinct = list({game.file: game for game in games}.values())
    if len({game.id for game in distinct}) < len(distinct):
        raise InputError("Two of these games have the same id. Pack them one at a time, or rename a folder.")
    try:
        for game in distinct:
            page = page_of(game)
            left_out += [f"{game.id}/{name}" for name in page.left_out]
            stated = game.definition.model_dump(by_alias=True, exclude_unset=True) | {"url": page.url}
            definition = Definition.model_validate(secrets.cleaned(stated))
            versions = [_cleaned(version, secrets) for version in game.history.versions()]
            if len(versions) > MAX_VERSIONS:
                raise InputError(f"{game.id} has over {MAX_VERSIONS} versions, the limit for a game in a pack.")
            hashes = {version.policy.hash for version in versions}
            models = {learnt: data for learnt, data in models_of(game.history).items() if learnt in hashes}
            packed.append(PackedGame(game.id, definition, page.files, versions, game.history.active(), models))
    except OSError as error:
        raise IbgamerError(f"Cannot read {error.filename}: {error.strerror}.") from None
    pack = Pack(packed, {f"{file.stem}.yaml": read_text(file).encode() for file in map(find_engine_file, engines)})
    files = pack.files()
    check_paths(files, "The pack")
    check_sizes({path: len(data) for path, data in files.items()}, "The pack")
    secrets.check(files)
    return pack, left_out


def _cleaned(version: Version, secrets: SecretFilter) -> Version:
    """Notes are no part of a policy's hash, so it plays as before and keeps its model."""
    rules = version.policy.rules
    each = [rule.model_copy(update=secrets.cleaned({"why": rule.why})) for rule in rules.rules]
    record = Record.model_validate(secrets.cleaned(version.record.model_dump(exclude={"source"})))
    cleaned: Rules = rules.model_copy(update={"rules": each})
    return replace(version, policy=Policy(version.policy.extractor, cleaned), record=record)
