"""Plays episodes and writes each as a replay or a video: what `ibgamer play` and `ibgamer.play` both do."""

import mimetypes
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from ibgamer.errors import InputError
from ibgamer.library.game import Game
from ibgamer.runtime.job import Job, Trace
from ibgamer.runtime.plan import Plan
from ibgamer.runtime.playing import OnEpisode, OnStep, play
from ibgamer.runtime.pool import Pool
from ibgamer.runtime.recording import Recording, make_recording, read_recording, save_recording
from ibgamer.runtime.results import Played
from ibgamer.runtime.video import EXTENSIONS, check_video, write_video

MAX_RECORDINGS = 100


def play_and_record(
    pool: Pool,
    plan: Plan,
    seeds: Sequence[int],
    record: Path | None,
    on_episode: OnEpisode | None = None,
    *,
    on_step: OnStep | None = None,
    on_recorded: Callable[[Path], None] = lambda _: None,
    realtime: bool = False,
) -> Played:
    """`play`, and then write each seed's episode to its file, if there is a name to `record` to."""
    paths = recording_paths(record, seeds) if record else {}
    trace = Trace(every=1 if paths else 0)
    if realtime or pool.options.headed:  # These play at the game's speed, even if nobody is told of the steps.
        on_step = on_step or (lambda _: None)
    played = play(pool, plan, seeds, on_episode, trace=trace, on_step=on_step, realtime=realtime)
    for seed, path in paths.items():
        episode = next(episode for episode in played.episodes if episode.seed == seed)
        recording = make_recording(Job(plan, seed), [step.decision for step in episode.steps], episode)
        write_recording(pool, recording, path, plan.game)
        on_recorded(path)
    return played


def is_video(path: Path) -> bool:
    kind = mimetypes.MimeTypes().guess_type(path.name.lower())[0] or ""
    return path.suffix.lower() in EXTENSIONS or kind.startswith(("image/", "video/"))


def recording_paths(path: Path, seeds: Sequence[int]) -> dict[int, Path]:
    """The file to write for each seed: `run.json` for one, and `run-7.json`, `run-9.json` for several.

    What could not be written is refused now, before anything is played.
    """
    distinct = list(dict.fromkeys(seeds))
    if len(distinct) > MAX_RECORDINGS:
        raise InputError(f"--record writes a file for each seed, up to {MAX_RECORDINGS}. Play fewer seeds.")
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file, such as {path / 'run.json'}.")
        paths = {seed: path.with_stem(f"{path.stem}-{seed}") if len(distinct) > 1 else path for seed in distinct}
        for each in paths.values():
            _check_target(each)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another name.") from None
    return paths


def write_recording(pool: Pool, recording: Recording, path: Path, game: Game | None = None) -> None:
    """Write a video or a replay, by the extension of `path`."""
    if is_video(path):
        write_video(pool, recording, path, game)
    else:
        save_recording(recording, path)


def _check_target(path: Path) -> None:
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"Cannot write {path}: {folder} is not a folder that you can write to. Choose another.")
    if is_video(path):
        check_video(path)
    elif path.exists() and not _may_replace(path):
        raise InputError(f"{path} exists and is not a recording. Remove it, or choose another name.")


def _may_replace(path: Path) -> bool:
    try:
        return path.is_file() and (not path.stat().st_size or bool(read_recording(path)))
    except InputError:
        return False
