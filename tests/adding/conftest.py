from pathlib import Path

import pytest


@pytest.fixture
def page(tmp_path):
    """Copies one of pages/ into a folder of its own, as a user's game."""

    def copy(name, folder=None):
        target = tmp_path / (folder or name)
        target.mkdir(parents=True)
        (target / "index.html").write_bytes((Path(__file__).with_name("pages") / f"{name}.html").read_bytes())
        return target

    return copy


@pytest.fixture(autouse=True)
def _always_short(short_watch):
    pass
