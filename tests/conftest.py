import os

import pytest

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
