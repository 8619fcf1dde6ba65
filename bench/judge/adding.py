"""Runs `ibgamer add` as a user does, and times it."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ibgamer
from ibgamer.formats import Model
from ibgamer.runtime import Options

TIME_LIMIT_S = 90
_TIMEOUT_S = 3 * TIME_LIMIT_S


class Answer(Model):
    """What came of one `add`: its JSON, or else the end of what it printed. `verdict` may also be `failed`."""

    verdict: str
    seconds: float
    output: dict[str, Any]
    error: str = ""


def run_add(page: str, flags: Sequence[str], options: Options) -> Answer:
    """It has a fresh home, so that nothing is cached."""
    command = [sys.executable, "-m", "ibgamer", "add", page, *["--offline"] * options.offline, "--json", *flags]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        settings = {
            "IBGAMER_HOME": home,
            "IBGAMER_MIRROR": " ".join(f"{mirror.prefix}={mirror.folder}" for mirror in options.mirrors),
            "PYTHONPATH": str(Path(ibgamer.__file__).parents[1]),
        }
        began = time.monotonic()
        try:
            done = subprocess.run(
                command,
                cwd=home,
                env=os.environ | settings,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                timeout=_TIMEOUT_S,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return Answer(verdict="failed", seconds=_TIMEOUT_S, output={}, error="It was stopped.")
        seconds = round(time.monotonic() - began, 1)
    output = {}
    with contextlib.suppress(ValueError):
        output = json.loads(done.stdout)
    if "verdict" not in output and "definition" not in output:
        return Answer(verdict="failed", seconds=seconds, output=output, error=done.stderr[-1000:])
    verdict = output.get("verdict") or ("unsure" if output["unsettled"] else "ready")
    return Answer(verdict=verdict, seconds=seconds, output=output)
