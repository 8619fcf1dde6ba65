import json
import os
from typing import NamedTuple

import pytest

from ibgamer.cli import main
from ibgamer.runtime import Options, Pool

SCRUBBED = ("ANTHROPIC_", "OPENAI_", "CLAUDE", "CODEX_", "TYPESAFE_", "HF_TOKEN", "IBGAMER_")
KEPT = {"IBGAMER_BROWSER", "IBGAMER_SANDBOX"}


def pytest_configure():
    """No test may reach a real model, or read the settings of whoever runs it."""
    for name in list(os.environ):
        if name.startswith(SCRUBBED) and name not in KEPT:
            del os.environ[name]
    os.environ["IBGAMER_OFFLINE"] = "1"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty IBGAMER_HOME, and a working folder with no .env."""
    monkeypatch.setenv("IBGAMER_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def pool():
    """Warm browsers that tests share. A test that kills or reconfigures one makes a Pool of its own."""
    with Pool(Options(workers=2, offline=True)) as shared:
        yield shared


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process."""

    def run(*args):
        capsys.readouterr()
        status = main([str(arg) for arg in args])
        return Ran(status, *capsys.readouterr())

    return run


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def short_watch(monkeypatch):
    """`add` watches only its first round of plays."""
    monkeypatch.setattr("ibgamer.adding.watching._ROUNDS", ((150, (0, 2, 6, 3)),))
