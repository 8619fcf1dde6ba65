"""Settings, from the environment, then `.env` in the working folder, then those saved in the home."""

import io
import os
from pathlib import Path
from typing import Literal

import dotenv
from filelock import FileLock

from ibgamer.errors import IbgamerError, InputError
from ibgamer.formats import Model, dump_yaml, parse_yaml, read_text, read_yaml, write_atomic

_SAVED_AS = {"IBGAMER_CODER": "coder", "IBGAMER_MODEL": "model", "IBGAMER_EFFORT": "effort"}
_YES = ("1", "true", "yes", "on")
_NO = ("0", "false", "no", "off")


class Saved(Model):
    """`settings.yaml` in the home."""

    format: Literal[1] = 1
    coder: str | None = None
    model: str | None = None
    effort: str | None = None


def get(name: str) -> str | None:
    """The value of a variable such as IBGAMER_CODER or ANTHROPIC_API_KEY. An empty one counts as not set."""
    value = os.environ.get(name, "").strip() or (dotenv_values().get(name) or "").strip()
    if not value and name in _SAVED_AS:
        value = getattr(saved(), _SAVED_AS[name])
    return value or None


def flag(name: str, default: bool = False) -> bool:
    value = get(name)
    if value is None:
        return default
    if value.lower() not in _YES + _NO:
        raise InputError(f"{name} is {value!r}, which is neither on nor off. Set it to 1 or 0.")
    return value.lower() in _YES


def home() -> Path:
    """The user's own library, which may not exist yet."""
    value = get("IBGAMER_HOME") or "~/.ibgamer"
    try:
        return Path(value).expanduser().absolute()
    except RuntimeError:
        raise InputError(f"Cannot tell which folder {value} is. Set IBGAMER_HOME to a full path.") from None


def saved() -> Saved:
    path = home() / "settings.yaml"
    return read_yaml(path, Saved) if path.exists() else Saved()


def save(**values: str | None) -> Saved:
    """Change the named settings and keep the others. None forgets one."""
    with lock(home(), "settings"):
        merged = parse_yaml(dump_yaml(saved().model_dump() | values), Saved, "settings")
        write_atomic(home() / "settings.yaml", dump_yaml(merged.model_dump(exclude_none=True)))
    return merged


def lock(library: Path, name: str) -> FileLock:
    """A lock between processes. Its folder hides itself from git, since a team may commit its library."""
    folder = library / "locks"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
    except OSError as error:
        raise IbgamerError(
            f"Cannot write to {library}: {error.strerror}. Set IBGAMER_HOME to another folder."
        ) from None
    return FileLock(folder / f"{name}.lock")


def dotenv_values() -> dict[str, str | None]:
    # Kept out of os.environ, so that the keys in it reach neither the browser nor a coder's process.
    path = Path(".env")
    return dotenv.dotenv_values(stream=io.StringIO(read_text(path))) if path.is_file() else {}
