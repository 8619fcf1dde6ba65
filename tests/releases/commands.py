"""Runs the command line and the UI's server, in a working folder that holds a release's files."""

import io
import json
import shlex
import subprocess
import sys
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path

import httpx2
from support.model_servers import ModelServer, call

from ibgamer.cli import main

# Under these, the keys come from the game or from what `add` found, and not from ibgamer's format.
_OPEN_ENDED = {"raw", "state", "definition", "reasons", "unsettled", "milestones"}
_KINDS = {dict: "object", list: "list", str: "text", bool: "boolean", int: "number", float: "number"}


def run(line, status=0):
    """The document that a command prints with --json. $MODEL is the address of a scripted model."""
    out, err = io.StringIO(), io.StringIO()
    with ExitStack() as stack, redirect_stdout(out), redirect_stderr(err):
        if "$MODEL" in line:
            model = stack.enter_context(ModelServer(lambda _: call("move", action="jump", ms=100)))
            line = line.replace("$MODEL", model.base_url("openai"))
        ended = main([*shlex.split(line), "--json"])
    assert ended == status, f"`ibgamer {line}` exited with {ended}:\n{err.getvalue()}"
    return json.loads(out.getvalue())


def run_case(case):
    for path in case.get("without", ()):
        Path(path).unlink()
    for line in case.get("after", ()):
        run(line)
    return run(case["command"], case.get("status", 0))


def version_hashes(game):
    return {f"v{version['number']}": version["hash"] for version in run(f"library show {game}")["versions"]}


def keys(value, path=""):
    """A line for each key at any depth, and another for its kind, unless it is null."""
    if path:
        yield from [path] if value is None else [path, f"{path}: {_KINDS[type(value)]}"]
    if isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")
    elif isinstance(value, dict) and path.rpartition(".")[2] not in _OPEN_ENDED:
        for key, item in value.items():
            yield from keys(item, f"{path}.{key}".lstrip("."))


def cut_to(pinned, today):
    """`today` without the keys that have been added since `pinned`."""
    if isinstance(pinned, dict) and isinstance(today, dict):
        return {key: cut_to(pinned[key], today[key]) for key in pinned if key in today}
    if isinstance(pinned, list) and isinstance(today, list) and len(pinned) == len(today):
        return list(map(cut_to, pinned, today))
    return today


@contextmanager
def ui():
    """Gives a function that gets a path from `ibgamer ui`."""
    command = [sys.executable, "-m", "ibgamer", "ui", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(word for word in server.stdout.readline().split() if word.startswith("http://"))
            with httpx2.Client(base_url=url, timeout=120, trust_env=False) as http:
                yield lambda path: http.get(path).raise_for_status()
        finally:
            server.terminate()
