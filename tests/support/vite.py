"""A real Vite dev server on loopback."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

VITE = Path(__file__).parents[2] / "node_modules/vite/bin/vite.js"
LOG = Path("vite.log")
needs_vite = pytest.mark.skipif(not (VITE.exists() and shutil.which("node")), reason="needs npm install")


def wait_for_log(*texts):
    deadline = time.monotonic() + 120
    while not all(text in LOG.read_text() for text in texts):
        assert time.monotonic() < deadline, LOG.read_text()
        time.sleep(0.05)


@contextmanager
def vite_server(folder):
    """Gives its address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["node", VITE, folder, "--host", "127.0.0.1", "--port", str(port), "--strictPort"]
    with LOG.open("w") as output, subprocess.Popen(command, stdout=output, stdin=subprocess.PIPE) as vite:
        try:
            wait_for_log("ready in")
            yield f"http://127.0.0.1:{port}/"
        finally:
            vite.kill()
