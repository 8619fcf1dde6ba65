"""Collects the files of a game's folder for a pack: its milestones, and its page if local. No site is copied."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from ibgamer import settings
from ibgamer.browser.file_server import locate_page
from ibgamer.errors import InputError
from ibgamer.formats import read_text
from ibgamer.library import origin
from ibgamer.library.game import Game
from ibgamer.packs.checks import check_sizes, is_safe_path, page_problem
from ibgamer.packs.pack import MILESTONES

_INDEXES = ("index.html", "index.htm")
_WEB_TYPES = (
    "html htm js mjs css json xml txt csv wasm png jpg jpeg gif webp avif svg ico bmp mp3 ogg wav m4a aac mp4 webm "
    "ttf otf woff woff2 fnt atlas plist tmx tsx gltf glb obj mtl bin dat data pck glsl vert frag"
)
_SUFFIXES = {f".{kind}" for kind in _WEB_TYPES.split()}
_LICENCES = ("license", "licence", "copying", "notice")


@dataclass(frozen=True)
class PageFiles:
    """A page's files, and its `url` relative to them. `left_out` names links, and files of no use to a page."""

    url: str
    files: dict[str, bytes] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)


def page_of(game: Game) -> PageFiles:
    milestones = game.file.with_name(MILESTONES)
    beside = {MILESTONES: read_text(milestones).encode()} if milestones.is_file() else {}
    if not game.is_local:
        return PageFiles(game.definition.url, beside)
    page, rest = locate_page(game)
    folder = game.file.parent.resolve()
    if game.file.stem.lower() != "game" or not page.is_relative_to(folder):
        folder = page.parent
        # Such a page may lie among downloads or documents, which must not be published with it.
        if page.name not in _INDEXES:
            raise InputError(
                f"Cannot tell which files in {folder} belong to {game.id}.\n"
                "Put the page and its files in one folder with a game.yaml, or call the page index.html."
            )
    found, left_out = _walk(folder, game.file)
    check_sizes({name: path.stat().st_size for name, path in found.items()}, str(folder))
    url = game.definition.url
    if folder != game.file.parent.resolve() or page_problem(url, found):
        url = quote(page.relative_to(folder).as_posix()) + rest
    if page_problem(url, found):
        raise InputError(f"A pack cannot hold {page}. Give it a plain name that ends in .html, in no hidden folder.")
    return PageFiles(url, {name: path.read_bytes() for name, path in found.items()} | beside, left_out)


def _walk(folder: Path, definition: Path) -> tuple[dict[str, Path], list[str]]:
    found, left_out, home = {}, [], settings.home().resolve()
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name[0] != "." and Path(parent, name) != home)
        links = [name for name in folders if Path(parent, name).is_symlink()]
        for path in (Path(parent, name) for name in sorted(names + links) if name[0] != "."):
            name = path.relative_to(folder).as_posix()
            wanted = path.suffix.lower() in _SUFFIXES or path.stem.lower() in _LICENCES
            if wanted and path.is_file() and not path.is_symlink() and is_safe_path(name):
                found[name] = path
            elif name not in (definition.name, origin.FILE_NAME, MILESTONES):
                left_out.append(name)
    return found, left_out
