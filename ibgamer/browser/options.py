"""How browsers run and what they may reach."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ibgamer import settings
from ibgamer.browser.addresses import escaped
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
        try:
            if not folder or not re.match(r"https?://[^/]", url, re.IGNORECASE):
                raise ValueError
            prefix, path = escaped(url), Path(folder).expanduser().resolve()
        except (ValueError, RuntimeError):
            raise InputError(f"A mirror is URL=DIR, such as https://example.org/game/=./game, not {text!r}.") from None
        if not path.is_dir():
            raise InputError(f"The mirror of {url} is {path}, which is not a folder. Check the path.")
        return cls(f"{prefix.rstrip('/')}/", path)


def _say_nothing(_: str) -> None:
    pass


@dataclass(frozen=True)
class Options:
    """The settings of a pool's browsers.

    `refresh` renews snapshots. `notify` is told of their age and of files that a game could not get.
    `filmed` is for browsers that are asked for many screenshots a second.
    """

    workers: int = 1
    offline: bool = False
    mirrors: tuple[Mirror, ...] = ()
    headed: bool = False
    refresh: bool = False
    filmed: bool = False
    notify: Callable[[str], None] = field(default=_say_nothing, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.refresh and self.offline:
            raise InputError("--refresh needs the network. Leave it out, or leave out --offline and IBGAMER_OFFLINE.")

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
