"""Turns a recording into a GIF or a video, a picture at a time, so that a long one takes no more memory."""

import importlib.util
import io
import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from PIL import GifImagePlugin, Image, ImageChops

from ibgamer.errors import IbgamerError, InputError
from ibgamer.library.game import Game
from ibgamer.runtime.pool import Pool
from ibgamer.runtime.recording import Recording
from ibgamer.runtime.replaying import replay_job
from ibgamer.runtime.session import Session
from ibgamer.scratch import ScratchFolder

_CODECS = {".mp4": "libx264", ".mov": "libx264", ".mkv": "libx264", ".webm": "libvpx-vp9"}
EXTENSIONS = (".gif", *_CODECS)
_VIDEO_FPS = 30
_GIF_FPS = 20
_GIF_LAST_PICTURE_MS = 1000


def check_video(path: Path) -> None:
    if path.suffix.lower() not in EXTENSIONS:
        raise InputError(f"Cannot make a film called {path.name}. End its name in one of {', '.join(EXTENSIONS)}.")
    if path.suffix.lower() in _CODECS and not importlib.util.find_spec("imageio_ffmpeg"):
        raise InputError("Video needs an extra: pip install 'ibgamer[video]'. Or record a .gif, which needs none.")


def write_video(pool: Pool, recording: Recording, path: Path, game: Game | None = None) -> None:
    """Play the recording with paint, and write what it shows. The extension of `path` gives the format."""
    check_video(path)
    kind = path.suffix.lower()
    session = pool.session(replace(replay_job(recording, game or recording.find_game()), paint=True))
    ticks = math.ceil(60 / (_GIF_FPS if kind == ".gif" else _VIDEO_FPS) / recording.tick_frames)
    pictures, fps = _pictures(session, ticks, recording.decisions), 60 / (ticks * recording.tick_frames)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with ScratchFolder(path.parent) as folder:
            draft = Path(folder, f"video{kind}").absolute()
            (_write_gif if kind == ".gif" else _encode_video)(draft, pictures, fps)
            draft.replace(path)
    except OSError as error:
        raise IbgamerError(f"Cannot write {path}: {error.strerror or 'the encoder failed'}.") from None


def _pictures(session: Session, ticks: int, last: int) -> Iterator[Image.Image]:
    while True:
        yield Image.open(io.BytesIO(session.screenshot())).convert("RGB")
        if session.timestep.ended or session.timestep.index >= last:
            return
        session.run(min(last, session.timestep.index + ticks))


def _write_gif(path: Path, pictures: Iterator[Image.Image], fps: float) -> None:
    """Not with `Image.save`, which holds every picture until the last has come."""
    before = None
    with path.open("wb") as file:
        for index, (picture, following) in enumerate(itertools.pairwise(itertools.chain(pictures, [None]))):
            assert picture
            box = (
                (ImageChops.difference(before, picture).getbbox() or (0, 0, 1, 1)) if before else (0, 0, *picture.size)
            )
            patch = picture.crop(box).quantize(method=Image.Quantize.FASTOCTREE)
            if not before:
                file.writelines(GifImagePlugin.getheader(patch, info={"loop": 0})[0])
            # A GIF counts in hundredths of a second. Rounding the ends, not the lengths, keeps it from drifting.
            ms = 10 * (round(100 * (index + 1) / fps) - round(100 * index / fps)) if following else _GIF_LAST_PICTURE_MS
            file.writelines(GifImagePlugin.getdata(patch, box[:2], duration=ms, disposal=1, include_color_table=True))
            before = picture
        file.write(b";")


def _encode_video(path: Path, pictures: Iterator[Image.Image], fps: float) -> None:
    import imageio_ffmpeg

    first = next(pictures)
    # These codecs need even sides, and the default of multiples of 16 would blur most games.
    even = ["-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-crf", "23"]
    writer = imageio_ffmpeg.write_frames(
        str(path),
        first.size,
        fps=fps,
        codec=_CODECS[path.suffix],
        quality=None,
        macro_block_size=1,
        output_params=even,
        ffmpeg_log_level="error",
    )
    try:
        writer.send(None)
        for picture in itertools.chain([first], pictures):
            writer.send(picture.tobytes())
    finally:
        writer.close()
