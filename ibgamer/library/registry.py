"""Finds games: by id in the user's library and the shipped one, or by path."""

import re
import shlex
import unicodedata
from pathlib import Path

from ibgamer import settings
from ibgamer.errors import InputError, suggestion
from ibgamer.formats import read_yaml
from ibgamer.library.game import Definition, Game
from ibgamer.library.history import History

FILE_NAME = "game.yaml"
FILE_NAMES = (FILE_NAME, "game.yml")
PAGES = (".html", ".htm", ".xhtml")


def shipped() -> Path:
    """The library that comes with ibgamer: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "shipped" if (package / "shipped").is_dir() else package.parent


def libraries() -> list[Path]:
    """In the order searched."""
    return [settings.home(), shipped()]


def game_files() -> dict[str, Path]:
    """Each library game's game.yaml, by id. The user's hides a shipped one."""
    files = {file.parent.name: file for root in reversed(libraries()) for file in root.glob(f"games/*/{FILE_NAME}")}
    return {game_id: file for game_id, file in sorted(files.items()) if not game_id.startswith(".")}


def shipped_games() -> dict[str, Game]:
    """The games as they came with ibgamer, by id, whatever the user has done since."""
    files = {file.parent.name: file for file in sorted(shipped().glob(f"games/*/{FILE_NAME}"))}
    return {
        name: Game(name, name, file, read_yaml(file, Definition), History(name, shipped(), None))
        for name, file in files.items()
    }


def slug(text: str) -> str:
    """`text` as a game's id."""
    return "-".join(re.findall(r"\w+", folded(text)))[:60] or "game"


def find_game(name: str | Path) -> Game:
    """The game with this library id, or else the one at this path: a game.yaml or its folder."""
    files = game_files()
    ids = {folded(game_id): game_id for game_id in files}
    if isinstance(name, str) and (game_id := name if name in files else ids.get(folded(name))):
        return _game(game_id, game_id, files[game_id], read_yaml(files[game_id], Definition))
    file = _file_at(str(name), list(files))
    definition = read_yaml(file, Definition)
    label = file.parent.name if file.stem.lower() == "game" else file.stem
    game_id = ids.get(folded(label), slug(label))
    # A copy of a library game shares its versions. Another game in a folder of that name must not.
    if game_id in files and read_yaml(files[game_id], Definition).name != definition.name:
        game_id = slug(f"{label} {definition.name}")
    return _game(game_id, str(name), file, definition)


def _game(game_id: str, given: str, file: Path, definition: Definition) -> Game:
    return Game(game_id, shlex.quote(given), file, definition, History(game_id, settings.home(), shipped()))


def _file_at(name: str, known: list[str]) -> Path:
    path = Path(name).expanduser()
    try:
        if name and path.is_file():
            if path.suffix.lower() in PAGES:
                raise InputError(f"{path} is a page, not a {FILE_NAME}. Add it with: ibgamer add {shlex.quote(name)}")
            return path.resolve()
        inside = sorted(path.iterdir()) if name and path.is_dir() else None
    except OSError as error:
        raise InputError(f"Cannot read {name:.200}: {error.strerror}.") from None
    if inside is not None:
        found = [file for file in inside if file.name.lower() in FILE_NAMES]
        if len(found) == 1:
            return found[0].resolve()
        if found:
            raise InputError(f"{path} holds both {found[0].name} and {found[1].name}. Give the path of one.")
        raise InputError(f"{path} has no {FILE_NAME}. Write one with: ibgamer add {shlex.quote(name)}")
    if re.match("https?://", name, re.IGNORECASE):
        raise InputError(f"{name} is not in the library. Add it with: ibgamer add {shlex.quote(name)}")
    if len(path.parts) > 1 or path.suffix:
        raise InputError(f"{path} does not exist. Check the path.")
    raise InputError(f"Unknown game {name!r}. {suggestion(name, known)}")


def folded(name: str) -> str:
    """Names that fold alike are one name, as they are to the file systems of macOS and Windows."""
    return unicodedata.normalize("NFC", name).casefold()
