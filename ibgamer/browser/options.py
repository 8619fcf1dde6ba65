"""How browsers run and what they may reach."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit

from ibgamer import settings
from ibgamer.errors import InputError

MAX_WORKERS = 256


@dataclass(frozen=True)
class Mirror:
    """Serves the addresses that start with `prefix` from a folder."""

    prefix: str
    folder: Path

    @classmethod
    def parse(cls, text: str) -> "Mirror":
        url, _, folder = text.partition("=")
        if not folder or not re.match(r"https?://[^/\[]+|https?://\[[0-9a-f:]+\]", url, re.IGNORECASE):
            raise InputError(f"A mirror is URL=DIR, such as https://example.org/game/=./game, not {text!r}.")
        path = Path(folder).expanduser().resolve()
        if not path.is_dir():
            raise InputError(f"The mirror of {url} is {path}, which is not a folder. Check the path.")
        parts = urlsplit(url)
        host = parts.netloc.lower().removesuffix({"http": ":80", "https": ":443"}[parts.scheme])
        return cls(f"{parts.scheme}://{host}{quote(parts.path, safe='%/@:+,;~!$&()*').rstrip('/')}/", path)


@dataclass(frozen=True)
class Options:
    workers: int = 1
    offline: bool = False
    mirrors: tuple[Mirror, ...] = ()
    headed: bool = False

    @classmethod
    def from_settings(
        cls, workers: int | None = None, offline: bool = False, mirrors: Sequence[str] = (), headed: bool = False
    ) -> "Options":
        """What is given here, and the rest from the settings. There is one worker for each core by default."""
        if workers is not None and not 1 <= workers <= MAX_WORKERS:
            raise InputError(f"The number of workers must be from 1 to {MAX_WORKERS}, not {workers}.")
        # Split only before an address, since a folder's name may hold spaces.
        listed = re.split(r"\s+(?=https?://)", settings.get("IBGAMER_MIRROR") or "", flags=re.IGNORECASE)
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return cls(
            workers=workers or min(cores, 16),
            offline=offline or settings.flag("IBGAMER_OFFLINE"),
            mirrors=tuple(Mirror.parse(text) for text in [*mirrors, *filter(None, listed)]),
            headed=headed,
        )
