"""Writes a brief into a folder that a person also works in."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ibgamer.errors import InputError
from ibgamer.formats import Model, dump_yaml, read_yaml, write_atomic

CHECKSUMS = ".brief.yaml"


class _Checksums(Model):
    """The SHA-256 of each file as it was written here, which tells an edited file from an old one."""

    format: Literal[1] = 1
    files: dict[str, str]


@dataclass(frozen=True)
class SavedBrief:
    """The files that were written. `beside` maps each that was someone's own work to the name that ours took."""

    written: list[str]
    beside: dict[str, str]


def check_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot use {folder} as a folder: {error.strerror}. Give another --out.") from None


def save_brief(files: Mapping[str, bytes], folder: Path) -> SavedBrief:
    """Write the files, replacing or removing only those that an earlier brief wrote and nobody has changed since."""
    check_folder(folder)
    earlier = read_yaml(folder / CHECKSUMS, _Checksums).files if (folder / CHECKSUMS).exists() else {}
    known = earlier.keys() | files.keys()
    try:
        present = {path.name: path for path in folder.iterdir()}
        sums = {name: _sha256(path.read_bytes()) for name, path in present.items() if name in known and path.is_file()}
        ours = {name for name, found in sums.items() if earlier.get(name) == found}
        written, beside = {}, {}
        for name, data in files.items():
            path, count = folder / name, 1
            while path.exists() and path.name not in ours and sums.get(path.name) != _sha256(data):
                path = (folder / name).with_stem(f"{Path(name).stem}.new{count if count > 1 else ''}")
                beside[name], count = path.name, count + 1
            write_atomic(path, data)
            written[path.name] = _sha256(data)
        for name in ours - written.keys():
            present[name].unlink()
    except OSError as error:
        raise InputError(f"Cannot write the brief in {folder}: {error.strerror}. Give another --out.") from None
    write_atomic(folder / CHECKSUMS, dump_yaml(_Checksums(files=written).model_dump()))
    return SavedBrief(list(written), beside)


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
