"""A pack in memory, and the files that it is stored as: a library's layout, and a manifest."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from ibgamer.formats import Model, dump_yaml
from ibgamer.library.audits import earns_mark
from ibgamer.library.game import Definition
from ibgamer.library.history import Version, rules_file
from ibgamer.library.registry import FILE_NAME

MANIFEST = "pack.yaml"
MILESTONES = "milestones.yaml"
GAME_FOLDERS = ("games", "extractors", "models", "rules")
MAX_VERSIONS = 500

Sha256 = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Progress = Callable[[int, int], None]
"""Called with the bytes done so far, and their total."""


class FileEntry(Model):
    size: int = Field(ge=0)
    sha256: Sha256


class Listing(Model):
    """A game's entry in the manifest. `score` is the active version's, as its author measured."""

    name: str = Field(max_length=200)
    perception: str = Field(max_length=40)
    versions: list[Sha256] = Field(max_length=MAX_VERSIONS)
    models: int = 0
    score: float | None = None
    credits: str | None = Field(default=None, max_length=4000)
    decides_in_extractor: Literal[True] | None = None


class Manifest(Model):
    format: Literal[1]
    games: dict[str, Listing]
    files: dict[str, FileEntry]

    def text(self) -> str:
        return dump_yaml(self.model_dump(exclude_none=True))


@dataclass(frozen=True)
class PackedGame:
    """A game in a pack. `page` has the files beside game.yaml by path, and `models` ONNX files by policy hash."""

    id: str
    definition: Definition
    page: Mapping[str, bytes]
    versions: list[Version]
    active: int | None
    models: Mapping[str, bytes]

    @property
    def active_version(self) -> Version | None:
        return next((version for version in self.versions if version.number == self.active), None)

    def folder(self) -> dict[str, bytes]:
        """What games/<id> holds."""
        stated = self.definition.model_dump(mode="json", by_alias=True, exclude_unset=True)
        return {FILE_NAME: dump_yaml({"format": self.definition.format} | stated).encode(), **self.page}

    def files(self) -> dict[str, bytes]:
        files = {f"games/{self.id}/{name}": data for name, data in self.folder().items()}
        extractors: dict[str, int] = {}
        for version in self.versions:
            number, policy = version.number, version.policy
            text = rules_file(policy, version.record, extractors.get(policy.extractor))
            files[f"rules/{self.id}/v{number}.yaml"] = text.encode()
            if extractors.setdefault(policy.extractor, number) == number:
                files[f"extractors/{self.id}/v{number}.js"] = policy.extractor.encode()
            if policy.hash in self.models:
                files[f"models/{self.id}/v{number}.onnx"] = self.models[policy.hash]
        if self.versions:
            files[f"rules/{self.id}/active.yaml"] = dump_yaml({"format": 1, "version": self.active}).encode()
        return files

    def listing(self) -> Listing:
        scored = self.active_version.record.scored if self.active_version else None
        return Listing(
            name=self.definition.name,
            perception=perception_name(self.definition),
            versions=[version.policy.hash for version in self.versions],
            models=len(self.models),
            score=scored.mean if scored else None,
            credits=self.definition.credits,
            decides_in_extractor=True if self.active_version and earns_mark(self.active_version.flags) else None,
        )


@dataclass(frozen=True)
class Pack:
    """Games, and engine files by file name. Only a `trusted` pack is installed with engines, or unconfined."""

    games: list[PackedGame]
    engines: Mapping[str, bytes] = field(default_factory=dict)
    source: str = ""
    commit: str | None = None
    trusted: bool = False

    def files(self) -> dict[str, bytes]:
        """All but the manifest."""
        files = {path: data for game in self.games for path, data in game.files().items()}
        return files | {f"engines/{name}": data for name, data in self.engines.items()}

    def manifest(self) -> Manifest:
        entries = {path: FileEntry(size=len(data), sha256=sha256(data)) for path, data in sorted(self.files().items())}
        return Manifest(format=1, games={game.id: game.listing() for game in self.games}, files=entries)


def game_of(path: str) -> str | None:
    """The id of the game that a pack's file belongs to."""
    parts = path.split("/")
    return parts[1] if parts[0] in GAME_FOLDERS and len(parts) > 2 else None


def perception_name(definition: Definition) -> str:
    return definition.perception if isinstance(definition.perception, str) else "read"


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest(files: Mapping[str, bytes]) -> str:
    return sha256("".join(f"{name}\0{sha256(data)}" for name, data in sorted(files.items())).encode())
