"""Packs on disk, as a zip file or a folder."""

import io
import os
import stat
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ibgamer.errors import IbgamerError, InputError
from ibgamer.formats import write_atomic
from ibgamer.packs.pack import MANIFEST, Pack
from ibgamer.packs.unpacking import unpack
from ibgamer.scratch import ScratchFolder


def read_pack(path: Path, games: Sequence[str] = (), trusted: bool = False) -> Pack:
    """These games of a pack, or all of them, checked and ready to install. Nothing is changed."""
    with _reading(path):
        if path.is_dir():
            return unpack(_Folder(path), games, trusted)
        with zipfile.ZipFile(path) as archive:
            return unpack(_Zip(archive, path.name), games, trusted)


def write_pack(pack: Pack, path: Path, replace: bool = False) -> None:
    """As a zip file if `path` ends in .zip, and else as a new folder. `replace` may overwrite a zip file."""
    files = {MANIFEST: pack.manifest().text().encode()} | pack.files()
    if path.suffix.lower() != ".zip":
        _write_folder(files, path)
        return
    if path.exists() and not replace:
        raise InputError(f"{path} exists. Choose another --out, or add --replace.")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    write_atomic(path, buffer.getvalue())


def _write_folder(files: dict[str, bytes], path: Path) -> None:
    try:
        if path.exists() and (not path.is_dir() or any(path.iterdir())):
            raise InputError(f"{path} exists. Give --out a new folder, or a name that ends in .zip.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with ScratchFolder(path.parent) as draft:
            for name, data in files.items():
                write_atomic(Path(draft, "pack", name), data)
            if path.exists():
                path.rmdir()
            Path(draft, "pack").rename(path)
    except OSError as error:
        raise IbgamerError(f"Cannot write {path}: {error.strerror}.") from None


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{path} does not exist. Check the path.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError):
        raise InputError(f"{path} is not a zip file, or is damaged. Make one with: ibgamer library export") from None


def _refuse_link(source: str, name: str) -> InputError:
    return InputError(f"{source}: {name!r:.120} is a link, which could leave the pack. Ask for plain files.")


class _Zip:
    commit: str | None = None

    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self._archive, self.name = archive, name
        files = [info for info in archive.infolist() if not info.filename.endswith("/")]
        for info in files:
            if stat.S_ISLNK(info.external_attr >> 16):
                raise _refuse_link(name, info.filename)
            # The other methods unpack without a bound on memory.
            if info.flag_bits & 1 or info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InputError(f"{name} is encrypted or compressed in an unusual way. Ask for a plain zip file.")
        # A file manager zips a folder with the folder itself on top.
        manifests = [info.filename for info in files if info.filename.partition("/")[2] == MANIFEST]
        top = manifests[0].removesuffix(MANIFEST) if manifests and MANIFEST not in archive.namelist() else ""
        self._infos = {info.filename.removeprefix(top): info for info in files}
        self.sizes = {path: info.file_size for path, info in self._infos.items()}

    def read(self, paths: Sequence[str]) -> dict[str, bytes]:
        files = {}
        for path in paths:
            with self._archive.open(self._infos[path]) as file:
                files[path] = file.read(self.sizes[path])
        return files


class _Folder:
    commit: str | None = None

    def __init__(self, folder: Path) -> None:
        self._folder, self.name = folder, folder.resolve().name
        self.sizes: dict[str, int] = {}
        for parent, folders, names in os.walk(folder) if (folder / MANIFEST).exists() else ():
            folders[:] = [name for name in folders if name != ".git"]
            for path in (Path(parent, name) for name in folders + names):
                name = path.relative_to(folder).as_posix()
                if path.is_symlink():
                    raise _refuse_link(self.name, name)
                if path.is_file():
                    self.sizes[name] = path.stat().st_size

    def read(self, paths: Sequence[str]) -> dict[str, bytes]:
        return {path: (self._folder / path).read_bytes() for path in paths}
