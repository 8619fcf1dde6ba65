"""A recording: the seed and timed inputs of one episode, with what it takes to tell whether it came out the same."""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urljoin

from pydantic import Field, ValidationError

from ibgamer.browser.file_server import LOCAL
from ibgamer.errors import InputError
from ibgamer.formats import Model, read_text, write_atomic
from ibgamer.library.game import MAX_SECONDS, MAX_TICK_MS, Fraction, Game
from ibgamer.library.registry import find_game, game_files
from ibgamer.policy import Decision
from ibgamer.runtime.combinations import is_combination
from ibgamer.runtime.job import Job
from ibgamer.runtime.plan import FRAME_MS, MAX_LAG_MS
from ibgamer.runtime.results import Ended, Episode, files_hash

# Format 2 has combinations among its actions. A recording with none is still written as format 1.
FORMAT = 2
MAX_BYTES = 64 << 20
# What each version of the browser's emulation corrected, for a game that then plays differently.
CORRECTIONS = {2: "key repeat, focus, hover, pointer lock, sound and how files are served"}

Time = Annotated[int, Field(ge=0, le=MAX_SECONDS * 1000)]
Input = tuple[Time, str] | tuple[Time, str, Fraction, Fraction]


class Result(Model):
    """How a recorded episode came out."""

    score: float
    ended: Ended
    game_seconds: float
    digest: str

    @classmethod
    def of(cls, episode: Episode) -> "Result":
        return cls(score=episode.score, ended=episode.ended, game_seconds=episode.game_seconds, digest=episode.digest)


class Recording(Model):
    """A replay file's content.

    An input is `[game ms, action]`, with x and y if it aimed. It is chosen at every tick until the next.
    `path` is the game.yaml of a game outside the library. `policy` and `definition` are content hashes, and `files`
    has one for each file served. An episode that never came to an end, as in a frozen page, has no `result`.
    """

    format: Literal[1, 2] = 1
    game: str
    path: str | None = None
    seed: int = Field(ge=0, lt=2**32)
    seconds: float = Field(gt=0, le=MAX_SECONDS)
    tick_frames: int = Field(ge=1, le=round(MAX_TICK_MS / FRAME_MS))
    lag_ms: float = Field(default=0, ge=0, le=MAX_LAG_MS)
    stagger: bool = False
    emulation: int = Field(default=1, ge=1)
    engine: str = "unknown"
    policy: str | None = None
    definition: str | None = None
    game_files: str | None = None
    files: dict[str, str] = Field(default_factory=dict)
    result: Result | None = None
    decisions: int = Field(ge=0, le=MAX_SECONDS * 60)
    inputs: tuple[Input, ...]

    def find_game(self) -> Game:
        """The game where it was, or else the library's of that id."""
        if self.path and Path(self.path).is_file():
            return find_game(Path(self.path))
        if self.game not in game_files():
            where = f"at {self.path:.200}" if self.path else "in the library"
            raise InputError(f"The recording is of {self.game:.60}, which is not {where}. Name it with --game.")
        return find_game(self.game)

    def decisions_for(self, game: Game) -> list[Decision]:
        """One for each tick, in a game that has its combinations. Until the first input, it is the idle action."""
        changes, numbers = {}, {name: number for number, name in enumerate(game.actions)}
        for ms, action, *at in self.inputs:
            aim = (at[0], at[1]) if at else None
            changes[round(ms / (self.tick_frames * FRAME_MS))] = Decision(numbers[action], at=aim)
        decision = Decision(0)
        return [decision := changes.get(index, decision) for index in range(self.decisions)]


def make_recording(job: Job, decisions: Sequence[Decision], episode: Episode | None = None) -> Recording:
    """`decisions` are all that were made, in order, and `episode` is what came of them. They may stop before its end.

    To get them from `Pool.episodes`, give the job `Trace(every=1)`: each of the episode's `steps` then has one.
    """
    plan, game = job.plan, job.plan.game
    inputs: list[Input] = []
    for index, decision in enumerate(decisions):
        if not index or (decision.action, decision.at) != (decisions[index - 1].action, decisions[index - 1].at):
            timed = round(index * plan.tick_frames * FRAME_MS), game.actions[decision.action]
            inputs.append((*timed, *decision.at) if decision.at else timed)
    return Recording(
        format=2 if any(is_combination(action) for _, action, *_ in inputs) else 1,
        game=game.id,
        path=None if game_files().get(game.id) == game.file else str(game.file),
        seed=job.seed,
        seconds=plan.seconds,
        tick_frames=plan.tick_frames,
        lag_ms=plan.lag.ms(job.seed),
        stagger=plan.stagger,
        emulation=max(CORRECTIONS),
        engine=plan.engine_name,
        policy=plan.policy.hash if plan.policy else None,
        definition=definition_hash(game),
        game_files=files_hash([episode]) if episode else None,
        files=short_names(game, episode.files) if episode else {},
        result=Result.of(episode) if episode else None,
        decisions=len(decisions),
        inputs=tuple(inputs),
    )


def definition_hash(game: Game) -> str:
    """Of what in game.yaml bears on a replay."""
    ignored = {"name", "url", "goal", "credits", "tick", "seconds"}
    own = {name: action for name, action in game.definition.actions.items() if not is_combination(name)}
    stated = game.definition.model_copy(update={"actions": own}).model_dump_json(exclude=ignored, exclude_defaults=True)
    return hashlib.sha256(stated.encode()).hexdigest()[:16]


def short_names(game: Game, files: Mapping[str, str]) -> dict[str, str]:
    """Files by their path on the game's server, which may be on another port tomorrow, with short hashes."""
    root = LOCAL if game.is_local else urljoin(game.definition.url, "/")
    return {url.removeprefix(root) or "/": sha256[:16] for url, sha256 in sorted(files.items())}


def save_recording(recording: Recording, path: Path) -> None:
    """The game's path is written relative to the file, so that both can be committed and moved together."""
    document = recording.model_dump(exclude_none=True)
    if recording.path and Path(recording.path).anchor == path.resolve().anchor:
        document["path"] = Path(os.path.relpath(recording.path, path.resolve().parent)).as_posix()
    lines = (f"  {json.dumps(key)}: {json.dumps(value, separators=(',', ':'))}" for key, value in document.items())
    write_atomic(path, "{\n" + ",\n".join(lines) + "\n}\n")


def read_recording(path: Path) -> Recording:
    remedy = "Make one with: ibgamer play GAME --record FILE.json"
    try:
        document = json.loads(read_text(path, MAX_BYTES))
    except (ValueError, RecursionError):
        raise InputError(f"{path} is not a recording, or was cut short.\n{remedy}") from None
    stated = document.get("format") if isinstance(document, dict) else None
    if isinstance(stated, int) and stated > FORMAT:
        raise InputError(f"{path} has format {stated}, but this ibgamer reads up to {FORMAT}. Upgrade ibgamer.")
    try:
        recording = Recording.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        where = "".join(f"{step}: " for step in first["loc"][:2])
        raise InputError(f"{path} is not a valid recording ({where:.60}{first['msg']:.100}).\n{remedy}") from None
    found = recording.path and os.path.normpath(path.resolve().parent / recording.path)
    return recording.model_copy(update={"path": found})
