"""A game's saved versions. A version never changes, and exists once its rules file does."""

import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Literal

from filelock import FileLock
from pydantic import Field

from ibgamer import settings
from ibgamer.errors import IbgamerError, InputError
from ibgamer.formats import MAX_BYTES, Model, dump_yaml, parse_yaml, read_text, read_yaml, write_atomic
from ibgamer.library.audits import Audit, AuditsFile, earns_mark, reads_weights
from ibgamer.policy import MAX_EXTRACTOR_BYTES, Policy, Rules
from ibgamer.policy.weights import weights_named


class Scored(Model):
    """A version's mean score and its conditions. `against` is its parent's mean on the same seeds."""

    mean: float
    seeds: str
    seconds: float
    lag: str
    game_files: str
    browser: str
    against: float | None = None


class Record(Model):
    """A version's metadata, which has no say in play. `source` is the pack that brought it in, if one did."""

    parent: int | None = None
    author: str = "unknown"
    why: str = ""
    created: date = Field(default_factory=date.today)
    scored: Scored | None = None
    flags: list[str] = Field(default_factory=list)
    regression_seeds: list[int] = Field(default_factory=list)
    source: str | None = None


@dataclass(frozen=True)
class Version:
    number: int
    policy: Policy
    record: Record

    @property
    def flags(self) -> list[str]:
        """The audit's warnings, as far as they are known without playing: its record's, and what its code shows."""
        named = weights_named(self.policy)
        return list(dict.fromkeys([*([reads_weights(named)] if named else []), *self.record.flags]))


class _RulesFile(Rules):
    record: Record | None = None


class _ActiveFile(Model):
    format: Literal[1] = 1
    version: int | None


class History:
    """The versions of one game, read from the library `home` if it has any, or else from `shipped`."""

    def __init__(self, game_id: str, home: Path, shipped: Path | None) -> None:
        if not re.fullmatch(r"[^./\\:\0][^/\\:\0]*", game_id):
            raise InputError(f"{game_id!r} cannot be a game's id. Use letters, digits and dashes.")
        self.game_id = game_id
        self._home = home
        self._shipped = shipped

    @property
    def root(self) -> Path:
        if self._shipped and not self._numbers_in(self._home) and self._numbers_in(self._shipped):
            return self._shipped
        return self._home

    def numbers(self) -> list[int]:
        return self._numbers_in(self.root)

    def active(self) -> int | None:
        """The version that plays: the marked one, or without a mark, the highest."""
        root = self.root
        # Listed before the mark is looked for: a save writes the mark first, so its version cannot slip in between.
        numbers = self._numbers_in(root)
        if not numbers or not self._mark(root).exists():
            return max(numbers, default=None)
        marked = read_yaml(self._mark(root), _ActiveFile).version
        if marked is not None and not self._rules(root, marked).exists():
            raise InputError(f"{self._mark(root)} names version {marked}, which is gone. {_offer(numbers)}")
        return marked

    def version(self, number: int | None = None) -> Version:
        """That version, or the active one."""
        number = self.active() if number is None else number
        root = self.root
        numbers = self._numbers_in(root)
        if number is None or number not in numbers:
            wanted = "active version" if number is None else f"version {number}"
            raise InputError(f"{self.game_id} has no {wanted}. {_offer(numbers)}")
        path = self._rules(root, number)
        file = read_yaml(path, _RulesFile)
        extractor = read_text(self._extractor(root, file.extractor or number), MAX_EXTRACTOR_BYTES)
        rules = Rules(tick=file.tick, params=file.params, rules=file.rules)
        record = file.record or Record(created=date.fromtimestamp(path.stat().st_mtime))
        return Version(number, Policy(extractor, rules), record)

    def versions(self) -> list[Version]:
        return [self.version(number) for number in self.numbers()]

    def save(self, policy: Policy, record: Record, activate: bool) -> Version:
        """Store `policy` in the home, under the next free number."""
        with self._changing():
            numbers = self.numbers()
            number = max(numbers, default=0) + 1
            shared = next((earlier for earlier in numbers if self._has_extractor(earlier, policy.extractor)), None)
            text = rules_file(policy, record, shared)
            if not activate:
                # Without a mark, the new version would be active for being the highest.
                self._write_mark(self.active())
            if shared is None:
                _place(self._extractor(self._home, number), policy.extractor.encode())
            write_atomic(self._rules(self._home, number), text)
            if activate:
                self._write_mark(number)
            return self.version(number)

    def use(self, number: int) -> None:
        """Make a version the active one."""
        self.version(number)
        with self._changing():
            self._write_mark(number)

    def save_model(self, number: int, model: bytes) -> None:
        """Store a version's ONNX model in the home, in place of any that it had."""
        with self._changing():
            write_atomic(self._home / "models" / self.game_id / f"v{number}.onnx", model)

    def audit(self, version: Version) -> Audit | None:
        """What the audit measured of it. One from a pack or from an earlier release has none."""
        return self._audits().get(version.policy.hash)

    def save_audit(self, version: Version, audit: Audit) -> None:
        with self._changing():
            file = AuditsFile(audits=self._audits() | {version.policy.hash: audit})
            write_atomic(self._audits_path(), dump_yaml(file.model_dump(mode="json", exclude_none=True)))

    def flags(self, version: Version) -> list[str]:
        """The audit's warnings."""
        return list(audit.flags) if (audit := self.audit(version)) else version.flags

    def decides_in_extractor(self, version: Version) -> bool:
        """Whether its extractor gives the answer, and not only features. Its score is then marked."""
        return earns_mark(self.flags(version))

    def lock(self) -> FileLock:
        """Held by whoever changes this history. It is not re-entrant."""
        return settings.lock(self._home, f"history-{self.game_id}")

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            with self.lock():
                if self.root != self._home:
                    self._copy_home(self.root)
                yield
        except OSError as error:
            raise IbgamerError(f"Cannot change the history of {self.game_id} in {self._home}: {error}.") from None

    def _copy_home(self, shipped: Path) -> None:
        """The rules arrive last and in one rename, so the home has either the whole history or none of it."""
        for kind in ("extractors", "models"):
            for file in (shipped / kind / self.game_id).glob("v*.*"):
                _place(self._home / kind / self.game_id / file.name, file.read_bytes())
        folder = self._home / "rules" / self.game_id
        staging = folder.with_name(f".{self.game_id}.tmp")
        shutil.rmtree(staging, ignore_errors=True)
        for file in (shipped / "rules" / self.game_id).glob("*.yaml"):
            write_atomic(staging / file.name, file.read_bytes())
        if folder.exists():
            _set_aside(folder)
        staging.rename(folder)

    def _has_extractor(self, number: int, text: str) -> bool:
        try:
            return read_text(self._extractor(self._home, number)) == text
        except InputError:
            return False

    def _audits(self) -> dict[str, Audit]:
        return read_yaml(self._audits_path(), AuditsFile).audits if self._audits_path().exists() else {}

    def _audits_path(self) -> Path:
        return self.root / "rules" / self.game_id / "audits.yaml"

    def _write_mark(self, number: int | None) -> None:
        write_atomic(self._mark(self._home), dump_yaml(_ActiveFile(version=number).model_dump()))

    def _numbers_in(self, root: Path) -> list[int]:
        names = (file.name for file in (root / "rules" / self.game_id).glob("v*.yaml"))
        return sorted(int(match[1]) for name in names if (match := re.fullmatch(r"v([1-9][0-9]*)\.yaml", name)))

    def _rules(self, root: Path, number: int) -> Path:
        return root / "rules" / self.game_id / f"v{number}.yaml"

    def _extractor(self, root: Path, number: int) -> Path:
        return root / "extractors" / self.game_id / f"v{number}.js"

    def _mark(self, root: Path) -> Path:
        return root / "rules" / self.game_id / "active.yaml"


def read_policy(
    extractor: Path | None, rules: Path | None, base: Policy | None, history: History | None = None
) -> Policy:
    """A candidate from a person's files. The half that is not given comes from `base`.

    Rules that say `extractor: N` and come without one take that version's, if there is a `history` to ask.
    """
    if extractor is None and rules is None:
        raise InputError("There is nothing to submit. Give --extractor FILE, --rules FILE or both.")
    text = read_text(extractor, MAX_EXTRACTOR_BYTES) if extractor else None
    parsed = read_yaml(rules, Rules) if rules else None
    if text is None and parsed and parsed.extractor and history:
        text = history.version(parsed.extractor).policy.extractor
    if base:
        text, parsed = base.extractor if text is None else text, parsed or base.rules
    if text is None or parsed is None:
        missing = "rules" if parsed is None else "extractor"
        raise InputError(f"There is no earlier version to take the {missing} from. Give --{missing} FILE too.")
    return Policy(text, parsed.model_copy(update={"extractor": None}))


def rules_file(policy: Policy, record: Record, shared_extractor: int | None) -> str:
    """The text of a version's rules file."""
    rules = policy.rules.model_copy(update={"extractor": shared_extractor}).model_dump(exclude_none=True)
    text = dump_yaml(rules | {"record": record.model_dump(exclude_none=True)})
    # A version that could not be read back would stay broken for good.
    if len(text.encode()) > MAX_BYTES or len(policy.extractor.encode()) > MAX_EXTRACTOR_BYTES:
        raise InputError("The policy is too large to save. Shorten its extractor or its notes.")
    parse_yaml(text, _RulesFile, "The new version")
    return text


def _place(path: Path, data: bytes) -> None:
    if path.exists() and path.read_bytes() != data:
        _set_aside(path)
    write_atomic(path, data)


def _set_aside(path: Path) -> None:
    """What is in the way belongs to no version. It may be left from a crash, but it may be someone's draft."""
    if path.is_dir() and not any(path.iterdir()):
        path.rmdir()
    else:
        path.rename(path.with_name(f"{path.name}.{uuid.uuid4().hex[:8]}.orphan"))


def _offer(numbers: list[int]) -> str:
    return f"Its versions are: {', '.join(map(str, numbers))}." if numbers else "Train or submit a first one."
