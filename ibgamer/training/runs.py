"""A training run's folder. Each thing is written whole as soon as it is known, so a killed run can be resumed."""

import json
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TypeVar

import filelock
import pydantic
from pydantic import Field

from ibgamer import settings
from ibgamer.errors import InputError
from ibgamer.formats import Model, read_text, write_atomic
from ibgamer.library.game import Game
from ibgamer.llm import Prompt, Reply
from ibgamer.policy import Policy
from ibgamer.training.gate import Candidate, Verdict

_MAX_FILE_BYTES = 16 << 20


class _Stored(Model):
    format: Literal[1] = 1


class Training(_Stored):
    """What to train with. `start` is the first parent, by default the active version.

    `search` stops after 3 `minutes` by default, and a language model after 5 `iterations` or `max_tokens`.
    `seed` picks the tuning seeds and the tuner's samples.
    """

    coder: str = "search"
    model: str | None = None
    effort: str | None = None
    base_url: str | None = None
    start: int | None = None
    minutes: float | None = None
    iterations: int | None = None
    max_tokens: int = 500_000
    seconds: float | None = None
    lag: str = "0"
    note: str = ""
    seed: int = Field(default_factory=lambda: random.getrandbits(32))


class Round(_Stored):
    """One candidate and its verdict. `base` is the round that it was written from, where 0 is the first parent.

    `diff` is from the version that it had to beat. A broken candidate has no `policy`.
    """

    number: int
    base: int
    repair: bool
    why: str
    diff: str
    verdict: Verdict
    policy: Policy | None = None


class _StoredReply(_Stored):
    reply: Reply


class _StoredCandidate(_Stored):
    candidate: Candidate


Stored = TypeVar("Stored", bound=_Stored)


class Run:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.training = _read(folder / "run.json", Training)
        self.rounds = [_read(path, Round) for path in sorted(folder.glob("*/verdict.json"))]
        self.tokens = sum(_tokens(_read(path, _StoredReply).reply) for path in folder.glob("*/reply.json"))

    def reply(self, number: int) -> Reply | None:
        path = self._file(number, "reply.json")
        return _read(path, _StoredReply).reply if path.exists() else None

    def tuned(self, number: int) -> Candidate | None:
        path = self._file(number, "tuned.json")
        return _read(path, _StoredCandidate).candidate if path.exists() else None

    def keep_prompt(self, number: int, prompt: Prompt) -> None:
        write_atomic(self._file(number, "prompt.md"), f"{prompt.system}\n\n{prompt.text}".encode(errors="replace"))
        for index, image in enumerate(prompt.images, 1):
            write_atomic(self._file(number, f"image-{index}.png"), image)

    def keep_reply(self, number: int, reply: Reply) -> None:
        _write(self._file(number, "reply.json"), _StoredReply(reply=reply))
        write_atomic(self._file(number, "reply.md"), reply.text)
        self.tokens += _tokens(reply)

    def keep_tuned(self, number: int, candidate: Candidate) -> None:
        _write(self._file(number, "tuned.json"), _StoredCandidate(candidate=candidate))

    def keep_round(self, played: Round) -> None:
        _write(self._file(played.number, "verdict.json"), played)
        self.rounds.append(played)

    def change(self, **limits: object) -> None:
        self.training = self.training.model_copy(update=limits)
        _write(self.folder / "run.json", self.training)

    def _file(self, number: int, name: str) -> Path:
        return self.folder / f"{number:04}" / name


@contextmanager
def open_run(game: Game, training: Training | None) -> Iterator[Run]:
    """A new run, or without `training` the game's latest one that is not running now."""
    runs = settings.home() / "runs" / game.id
    if training:
        folders = [runs / f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{random.getrandbits(16):04x}"]
    else:
        files = sorted(runs.glob("*/run.json"), key=lambda file: (file.parent.name[:15], file.stat().st_mtime))
        folders = [file.parent for file in reversed(files)]
    for folder in folders:
        try:
            held = settings.lock(settings.home(), f"run-{game.id}-{folder.name}").acquire(blocking=False)
        except filelock.Timeout:
            continue
        with held:
            if training:
                _write(folder / "run.json", training)
            yield Run(folder)
            return
    raise InputError(f"{game.id} has no stopped run to resume. Start one with: ibgamer train {game.reference}")


def _tokens(reply: Reply) -> int:
    return reply.input_tokens + reply.output_tokens


def _write(path: Path, stored: _Stored) -> None:
    write_atomic(path, json.dumps(stored.model_dump(mode="json"), indent=1))


def _read(path: Path, model: type[Stored]) -> Stored:
    try:
        return model.model_validate_json(read_text(path, _MAX_FILE_BYTES))
    except pydantic.ValidationError:
        raise InputError(f"{path} is damaged, or from a later ibgamer. Train without --resume.") from None
