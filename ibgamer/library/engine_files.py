"""Finds the files in the libraries' engines/ folders. Each has a `kind`, and the code for that kind reads the rest."""

from collections.abc import Sequence
from pathlib import Path

from ibgamer.errors import InputError, suggestion
from ibgamer.library.registry import libraries


def engine_files() -> dict[str, Path]:
    """By name, in lower case. The user's hides a shipped one."""
    return {path.stem.casefold(): path for library in reversed(libraries()) for path in library.glob("engines/*.yaml")}


def find_engine_file(name: str, built_in: Sequence[str] = ()) -> Path:
    """The file of that name, or at that path. `built_in` has the other names that the caller takes, for the error."""
    if Path(name).suffix.lower() in (".yaml", ".yml") or Path(name).name != name:
        return Path(name)
    files = engine_files()
    if name.casefold() not in files:
        raise InputError(f"Unknown engine {name!r}. {suggestion(name, [*built_in, *sorted(files)])}")
    return files[name.casefold()]
