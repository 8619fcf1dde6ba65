"""Checks of an untrusted pack's paths, sizes and page addresses."""

import posixpath
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from pydantic import AnyHttpUrl, ValidationError

from ibgamer.browser.addresses import as_address, host_of, is_private
from ibgamer.errors import InputError
from ibgamer.library import origin
from ibgamer.library.registry import folded

MAX_FILES = 4000
MAX_FILE_BYTES = 32 << 20
MAX_PACK_BYTES = 256 << 20

_NUMBER = "v[1-9][0-9]{0,5}"
_LAYOUT = re.compile(
    rf"games/[^/]+/.+|extractors/[^/]+/{_NUMBER}\.js|rules/[^/]+/({_NUMBER}|active)\.yaml"
    rf"|models/[^/]+/{_NUMBER}\.onnx|engines/[^/]+\.yaml"
)
# Windows drops a final dot or space, takes these names for devices, and has short aliases such as ORIGIN~1.YAM.
_UNSAFE_PART = re.compile(r'^$|^\.|[. ]$|[\\:*?"<>|]|~[0-9]|^(con|prn|aux|nul|com[0-9]|lpt[0-9])(\.|$)', re.IGNORECASE)
_PRIVATE_SUFFIXES = (".local", ".localdomain", ".internal", ".lan", ".home.arpa")


def is_safe_path(path: str) -> bool:
    """Whether it names a visible file below its folder, on every system."""
    return path.isprintable() and len(path.encode()) <= 240 and not any(map(_UNSAFE_PART.search, path.split("/")))


def leaves_folder(path: str) -> bool:
    return bool(re.match(r"[/\\~]|[A-Za-z]:", path)) or ".." in re.split(r"[/\\]", path)


def check_paths(paths: Iterable[str], source: str) -> None:
    seen: set[str] = set()
    for path in paths:
        if leaves_folder(path):
            raise InputError(f"{source}: the path {path!r:.120} leaves the pack. Do not use this pack.")
        is_origin = folded(path).split("/")[2:3] == [origin.FILE_NAME]
        if not is_safe_path(path) or not _LAYOUT.fullmatch(path) or is_origin:
            raise InputError(f"{source}: a pack cannot hold {path!r:.120}. Rename or remove it, and pack it again.")
        if folded(path) in seen:
            raise InputError(f"{source} holds {path} twice, if letter case is ignored. Rename one, and pack it again.")
        seen.add(folded(path))
    for path in seen:
        if any(str(folder) in seen for folder in PurePosixPath(path).parents):
            raise InputError(f"{source}: {path} is inside what is also a file. Do not use this pack.")


def check_sizes(sizes: Mapping[str, int], source: str) -> None:
    if len(sizes) > MAX_FILES:
        raise InputError(f"{source} has over {MAX_FILES:,} files, the limit for a pack. Leave some out.")
    for path, size in sizes.items():
        if size > MAX_FILE_BYTES:
            raise InputError(f"{source}: {path} is over {MAX_FILE_BYTES >> 20} MB, the limit for a file in a pack.")
    if sum(sizes.values()) > MAX_PACK_BYTES:
        raise InputError(f"{source} is over {MAX_PACK_BYTES >> 20} MB, the limit for a pack. Take fewer games at once.")


def page_problem(url: str, page: Collection[str]) -> str | None:
    """Why a stranger's game may not be at `url`, given the files that come with it."""
    parts = urlsplit(url)
    if parts.scheme in ("http", "https"):
        return None if _is_public(url) else "a loopback or private address"
    # The browser tries the text as a path first, and then as a URL.
    names = (url, unquote(parts.path))
    if parts.scheme or any(map(leaves_folder, names)):
        return "a file outside the pack"
    pages = (posixpath.join(name, index) for name in names for index in ("", "index.html", "index.htm"))
    return None if any(posixpath.normpath(name) in page for name in pages) else "not in the pack"


def _is_public(url: str) -> bool:
    try:
        # Parsed as a browser would: 127.1, 0x7f000001 and %6cocalhost are all this machine.
        url = str(AnyHttpUrl(url))
    except ValidationError:
        return False
    host = host_of(url)
    is_internal_name = not as_address(host) and ("." not in host or host.endswith(_PRIVATE_SUFFIXES))
    return not is_private(url) and not is_internal_name
