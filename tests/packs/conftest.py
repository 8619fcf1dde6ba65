import pytest
from support.hub import hub  # noqa: F401

from ibgamer import settings


@pytest.fixture
def move_to(tmp_path, monkeypatch):
    """Switches to the home of that name, which is empty the first time."""

    def move(name):
        monkeypatch.setenv("IBGAMER_HOME", str(tmp_path / name))
        return settings.home()

    return move
