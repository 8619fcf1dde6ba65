"""A training run and its folder. Each file is written whole as soon as it is known, so a killed run can be resumed."""

import base64
import itertools
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeVar

import filelock
import pydantic

from ibgamer import settings
from ibgamer.errors import InputError
from ibgamer.formats import Model, read_text, write_atomic
from ibgamer.library.game import Game
from ibgamer.library.history import Version
from ibgamer.library.runs import new_training_folder, training_folders
from ibgamer.llm import Prompt, Reply
from ibgamer.llm.budget import TokenBudget
from ibgamer.policy import Policy
from ibgamer.policy.diff import diff
from ibgamer.training.discovery import Discovery
from ibgamer.training.gate import Candidate, Verdict
from ibgamer.training.options import TrainingOptions

Stored = TypeVar("Stored", bound=Model)
_MAX_FILE_BYTES = 16 << 20


class Round(Model):
    """One candidate and its verdict. `base` is the round that it was written from, where 0 is the first parent.

    `diff` is from the version that it had to beat. A broken candidate has no `policy`.
    """

    format: Literal[1] = 1
    number: int
    base: int
    repair: bool
    why: str
    diff: str
    verdict: Verdict
    policy: Policy | None = None


class _StoredReply(Model):
    format: Literal[1] = 1
    reply: Reply


class _StoredCandidate(Model):
    format: Literal[1] = 1
    candidate: Candidate


class TrainingRun:
    """A run's state, read from its folder alone, so that a resumed run goes on as the first would have.

    `on_discovery` is called after each change of `discovery`, with the facts that are new.
    """

    def __init__(self, game: Game, folder: Path) -> None:
        self.game, self.folder = game, folder
        self.options = _read(folder / "run.json", TrainingOptions)
        self.rounds = [_read(path, Round) for path in sorted(folder.glob("*/verdict.json"))]
        self.resumed_after, self.asked = len(self.rounds), False
        self.tokens, self.tokens_in_flight = TokenBudget(self.options.max_tokens), 0
        for path in folder.glob("*/reply*.json"):
            reply = _read(path, _StoredReply).reply
            self.tokens.spend(reply.input_tokens, reply.output_tokens)
        self.on_discovery: Callable[[Sequence[str]], None] = lambda _: None

    @cached_property
    def first(self) -> Version | None:
        """The version that the run began from."""
        return self.game.history.version(self.options.parent) if self.options.parent else None

    @property
    def best_round(self) -> int:
        return max((each.number for each in self.rounds if each.verdict.kept), default=0)

    @property
    def best(self) -> Version | None:
        """The latest kept version, or the first. Every candidate must beat it, whatever it was written from."""
        kept = [each.verdict.version for each in self.rounds if each.verdict.kept]
        return self.game.history.version(kept[-1]) if kept else self.first

    @property
    def challengers(self) -> list[Policy]:
        """The candidates that have played against `best` so far, in order."""
        return [each.policy for each in self.rounds[self.best_round :] if each.policy and each.verdict.pairs]

    @property
    def iterations(self) -> int:
        """How many rounds were not repairs."""
        return sum(not each.repair for each in self.rounds)

    @property
    def needs_repair(self) -> bool:
        return any(last.verdict.outcome == "broken" and not last.repair for last in self.rounds[-1:])

    @property
    def policies(self) -> dict[int, Policy]:
        """The policy of each round that has one, where round 0 is the first version."""
        first = {0: self.first.policy} if self.first else {}
        return first | {each.number: each.policy for each in self.rounds if each.policy}

    @property
    def discovery(self) -> Discovery | None:
        """What the coder has found out, if it is one that says."""
        path = self.folder / "discovery.json"
        return _read(path, Discovery) if path.exists() else None

    @property
    def discovery_picture(self) -> str | None:
        """The screenshot on which the coder marked what it found, as a data URI."""
        path = self.folder / "discovery.png"
        return f"data:image/png;base64,{base64.b64encode(path.read_bytes()).decode()}" if path.exists() else None

    def replies(self, number: int) -> list[Reply]:
        """Those of a round's turns, in order."""
        paths = (self._file(number, "reply.json", turn) for turn in itertools.count(1))
        return [_read(path, _StoredReply).reply for path in itertools.takewhile(Path.exists, paths)]

    def tuned(self, number: int) -> Candidate | None:
        path = self._file(number, "tuned.json")
        return _read(path, _StoredCandidate).candidate if path.exists() else None

    def save_prompt(self, number: int, turn: int, prompt: Prompt) -> None:
        """An image that the first turn had is not stored again."""
        text = f"{prompt.system}\n\n{prompt.text}"
        write_atomic(self._file(number, "prompt.md", turn), text.encode(errors="replace"))
        for index, image in enumerate(prompt.images, 1):
            if turn == 1 or not self._file(number, f"image-{index}.png").exists():
                write_atomic(self._file(number, f"image-{index}.png", turn), image)

    def save_reply(self, number: int, turn: int, reply: Reply) -> None:
        _write(self._file(number, "reply.json", turn), _StoredReply(reply=reply))
        write_atomic(self._file(number, "reply.md", turn), reply.text)
        self.tokens.spend(reply.input_tokens, reply.output_tokens)

    def save_tuned(self, number: int, candidate: Candidate) -> None:
        _write(self._file(number, "tuned.json"), _StoredCandidate(candidate=candidate))

    def save_discovery(self, discovery: Discovery, picture: bytes | None = None) -> None:
        """Replace what the coder has found out, and show it. `picture` is a PNG, and None keeps the earlier one."""
        known = (self.discovery or Discovery()).facts
        if picture:
            write_atomic(self.folder / "discovery.png", picture)
        _write(self.folder / "discovery.json", discovery)
        self.on_discovery([fact for fact in discovery.facts if fact not in known])

    def restore_discovery(self, number: int) -> None:
        """Go back to the facts and the picture of that round's candidate, if it has any. The curve stays."""
        path = self._file(number, "discovery.json")
        if path.exists() and (latest := self.discovery):
            _copy(path.with_suffix(".png"), self.folder)
            _write(self.folder / path.name, Discovery(facts=_read(path, Discovery).facts, curve=latest.curve))
            self.on_discovery([])

    def record(self, base: int, repair: bool, candidate: Candidate | None, verdict: Verdict) -> None:
        """Store the next round. It has no candidate if the coder wrote no policy."""
        best, policy = self.best, candidate.policy if candidate else None
        played = Round(
            number=len(self.rounds) + 1,
            base=base,
            repair=repair,
            why=candidate.why if candidate else "",
            diff=diff(best.policy if best else None, policy) if policy else "",
            verdict=verdict,
            policy=policy if verdict.outcome != "broken" else None,
        )
        path = self._file(played.number, "verdict.json")
        for name in ("discovery.json", "discovery.png"):
            _copy(self.folder / name, path.parent)
        _write(path, played)
        self.rounds.append(played)

    def _file(self, number: int, name: str, turn: int = 1) -> Path:
        path = self.folder / f"{number:04}" / name
        return path if turn == 1 else path.with_stem(f"{path.stem}-turn-{turn}")


@contextmanager
def open_run(game: Game, options: TrainingOptions, resume: bool) -> Iterator[TrainingRun]:
    """Lock a new run, or with `resume` the game's latest one that is not running now."""
    for folder in training_folders(game.id) if resume else [new_training_folder(game.id)]:
        with suppress(filelock.Timeout):
            lock = settings.lock(settings.home(), f"run-{game.id}-{folder.name}").acquire(blocking=False)
            break
    else:
        raise InputError(f"{game.id} has no stopped run to resume. Start one with: ibgamer train {game.reference}")
    with lock:
        file = folder / "run.json"
        _write(file, _read(file, TrainingOptions).resumed_with(options) if resume else options)
        yield TrainingRun(game, folder)


def _copy(path: Path, folder: Path) -> None:
    """Copy a file into that folder, if it exists."""
    if path.exists():
        write_atomic(folder / path.name, path.read_bytes())


def _write(path: Path, stored: Model) -> None:
    write_atomic(path, json.dumps(stored.model_dump(mode="json"), indent=1))


def _read(path: Path, model: type[Stored]) -> Stored:
    try:
        return model.model_validate_json(read_text(path, _MAX_FILE_BYTES))
    except pydantic.ValidationError:
        raise InputError(f"{path} is damaged, or from a later ibgamer. Train without --resume.") from None
