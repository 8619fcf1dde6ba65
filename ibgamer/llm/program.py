"""Running a coder that is a program: without our keys, within limits, and leaving no process behind."""

import codecs
import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import AsyncIterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import anyio
import psutil

from ibgamer.errors import InputError
from ibgamer.llm.client import ModelError
from ibgamer.scratch import ScratchFolder

OUR_KEYS = (
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_AUTH_TOKEN",
    "OPENAI_API_KEY",
    "OPENAI_ADMIN_KEY",
    "HF_TOKEN",
    "HUGGING_FACE_HUB_TOKEN",
)
OUR_PREFIXES = ("IBGAMER_", "TYPESAFE_")
MAX_OUTPUT_BYTES = 64_000_000  # A CLI wraps each few characters of a reply in some hundred of JSON.
CHUNK_BYTES = 65_536
POLL_SECONDS = 0.02


def find_program(name: str, remedy: str) -> str:
    path = shutil.which(os.path.expanduser(name))  # noqa: PTH111 (Path would drop the "./" of "./coder")
    if path is None:
        raise InputError(f"Cannot find a program named {name!r} to run. {remedy}")
    return str(Path(path).absolute())


def save_images(images: Sequence[bytes], folder: Path) -> list[str]:
    paths = [folder / f"image-{number}.png" for number in range(1, len(images) + 1)]
    for path, png in zip(paths, images, strict=True):
        path.write_bytes(png)
    return [str(path) for path in paths]


class ProgramRun:
    """One run of a program. Leaving the `with` block ends it and all that it started, and deletes `folder`."""

    def __enter__(self) -> "ProgramRun":
        self._cleanup = contextlib.ExitStack()
        self.folder = self._cleanup.enter_context(ScratchFolder())
        self.empty_folder = self.folder / "empty"
        self.empty_folder.mkdir()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def start(self, command: Sequence[str], stdin: str, env: Mapping[str, str], cwd: Path | None) -> None:
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name.upper() not in OUR_KEYS and not name.upper().startswith(OUR_PREFIXES)
        }
        # Files, not pipes: a pipe blocks on a program that reads nothing, and stays open while a grandchild lives.
        source, output, errors = (self.folder / name for name in ("stdin", "stdout", "stderr"))
        source.write_bytes(stdin.encode())
        with source.open("rb") as a, output.open("wb") as b, errors.open("wb") as c:
            try:
                self._process = subprocess.Popen(
                    command, stdin=a, stdout=b, stderr=c, cwd=cwd, env=inherited | dict(env), start_new_session=True
                )
            except OSError as error:
                raise ModelError(f"Cannot run {command[0]}: {error.strerror}. A script needs a #! line.") from None
        self._output = self._cleanup.enter_context(output.open("rb", buffering=0))
        self._errors = self._cleanup.enter_context(errors.open("rb"))
        self._cleanup.callback(_end, self._process)

    async def text(self) -> AsyncIterator[str]:
        """Standard output as it comes, until the program exits."""
        decoder = codecs.getincrementaldecoder("utf-8-sig")(errors="replace")
        while True:
            exited = self._process.poll() is not None
            chunk = self._output.read(CHUNK_BYTES)
            if self._output.tell() + self._errors.seek(0, os.SEEK_END) > MAX_OUTPUT_BYTES:
                raise ModelError(f"The coder printed over {MAX_OUTPUT_BYTES // 10**6} MB. Run it by hand to see why.")
            yield decoder.decode(chunk, final=exited and not chunk)
            if exited and not chunk:
                return
            await anyio.sleep(0 if chunk else POLL_SECONDS)

    async def events(self) -> AsyncIterator[dict[str, Any]]:
        """The lines of standard output that are JSON objects."""
        unfinished = ""
        async for text in self.text():
            *lines, unfinished = (unfinished + text).split("\n")
            for line in lines:
                with contextlib.suppress(json.JSONDecodeError):
                    if isinstance(event := json.loads(line), dict):
                        yield event

    @property
    def succeeded(self) -> bool:
        return self._process.returncode == 0

    def exit_message(self) -> str:
        """The exit status, with the line of standard error that most likely gives the cause."""
        self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - CHUNK_BYTES))
        lines = self._errors.read().decode(errors="replace").strip().splitlines()
        causes = [line for line in lines if line.lower().startswith("error")] or lines
        return f"exit status {self._process.returncode}" + (f": {causes[-1]}" if causes else "")


def _end(process: subprocess.Popen[bytes]) -> None:
    # The tree finds children that left the process group; the group finds those whose parent has gone.
    with contextlib.suppress(psutil.Error):
        for child in psutil.Process(process.pid).children(recursive=True) if process.poll() is None else ():
            with contextlib.suppress(psutil.Error):
                child.kill()
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
