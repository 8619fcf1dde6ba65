"""Keeps this machine's paths and keys out of a pack. Notes are cleaned. Code cannot be, so it is refused."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ibgamer import settings
from ibgamer.errors import InputError

_NOTES = {"why", "author", "flags", "browser", "game_files", "goal", "credits"}
_KEY_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)$", re.IGNORECASE)
_KEY_SHAPES = (
    r"\b(?:sk-(?=[\w-]*\d)[\w-]{20,}|hf_[A-Za-z0-9]{30,}|gh[pousr]_[A-Za-z0-9]{30,}|AKIA[A-Z0-9]{16})\b",
    r"-----BEGIN [A-Z ]*PRIVATE KEY-----",
    r"(?<=://)[^\s/:@'\"]{1,100}:[^\s/@'\"]{1,200}(?=@)",
)
_MIN_KEY_LENGTH = 12
_FOLDERS = re.compile(r"(?:file://|(?<![\w/.)\]])(?<!http:)(?<!https:))(?:~|[A-Za-z]:)?[/\\]+(?:[\w.@+-]+[/\\]+)+")


class SecretFilter:
    def __init__(self) -> None:
        named = [*os.environ.items(), *settings.dotenv_values().items()]
        keys = [value for name, value in named if value and _KEY_NAME.search(name) and len(value) >= _MIN_KEY_LENGTH]
        self._keys = re.compile("|".join([*map(re.escape, keys), *_KEY_SHAPES]))
        # A folder at the top, such as /app, is as likely to be part of a page's own addresses.
        folders = [folder for folder in (settings.home(), Path.cwd(), Path.home()) if len(folder.parts) > 2]
        spellings = (r"[/\\]+".join(map(re.escape, re.split(r"[/\\]", str(folder)))) for folder in folders)
        self._paths = re.compile(rf"(?<![\w.])(?:{'|'.join(spellings) or '(?!)'})(?![\w-])")

    def cleaned(self, data: Any, in_note: bool = False) -> Any:
        """Plain data, with the keys in its notes hidden, and the paths in them cut to their file's name."""
        if isinstance(data, dict):
            return {key: self.cleaned(value, key in _NOTES) for key, value in data.items()}
        if isinstance(data, list | tuple):
            return [self.cleaned(item, in_note) for item in data]
        if isinstance(data, str) and in_note:
            return _FOLDERS.sub("", self._paths.sub("~", self._keys.sub("[key]", data)))
        return data

    def check(self, files: Mapping[str, bytes]) -> None:
        for path, data in files.items():
            text = data.decode(errors="replace")
            if self._keys.search(text):
                raise InputError(f"{path} holds what looks like a key or password. Take it out, and try again.")
            if found := self._paths.search(text):
                raise InputError(f"{path} holds a path on this machine, {found[0]}. Take it out, and try again.")
