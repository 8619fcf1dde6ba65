"""The `open_game` fixture. pytest imports this in every project, so the rest of ibgamer waits until a test asks."""

import re
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from ibgamer.api.tester import GameUnderTest

_OPENED = pytest.StashKey[list["GameUnderTest"]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("ibgamer").addoption(
        "--ibgamer-out",
        metavar="DIR",
        default="ibgamer-failures",
        help="Where a failed test of a game leaves its screenshot and replay. Default: ibgamer-failures.",
    )
    parser.getgroup("ibgamer").addoption(
        "--ibgamer-url", metavar="ADDRESS", help="Load each game's page from here, unless its test gives a url."
    )


@pytest.fixture
def open_game(request: pytest.FixtureRequest) -> Iterator[Callable[..., "GameUnderTest"]]:
    """open_game(game, seed=1, **choices) opens a game.yaml, its folder or a library id, to step, play and replay."""
    from ibgamer.api.choices import game_of
    from ibgamer.api.tester import GameUnderTest

    opened = request.node.stash[_OPENED] = list[GameUnderTest]()

    def locate(name: str | Path) -> Path:
        places = (folder / name for folder in (request.path.parent, request.config.rootpath))
        return next(filter(Path.exists, places), Path(name))

    def open_one(game: str | Path, seed: int = 1, **choices: Any) -> GameUnderTest:
        found = game_of(locate(game) if locate(game).exists() else game)
        choices.setdefault("url", request.config.getoption("--ibgamer-url"))
        opened.append(GameUnderTest(found, seed, choices, locate))  # type: ignore[arg-type]
        return opened[-1]

    yield open_one
    while opened:
        opened.pop()._close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if report.failed and (lines := list(_save_failures(item))):
        report.sections.append(("ibgamer", "\n".join(lines)))
    return report


def _save_failures(item: pytest.Item) -> Iterator[str]:
    for number, game in enumerate(item.stash.get(_OPENED, [])):
        import hashlib
        import shlex

        from ibgamer.errors import printable

        folder = item.config.invocation_params.dir / item.config.getoption("--ibgamer-out")
        # Tests in different files, or with parameters that differ only in punctuation, may not share a name.
        tag = hashlib.sha256(ascii((item.nodeid, number)).encode()).hexdigest()[:6]
        name = re.sub(r"[^\w.]+", "-", item.name)[:50].strip("-")
        try:
            yield from map(printable, game._remarks())
            for what, files in game._save_failures(folder, f"{name}-{tag}"):
                yield f"{what}:\n  {files.screenshot}\n  ibgamer replay {shlex.quote(str(files.replay))}"
        except Exception as error:  # The test's own engine may raise, and a hook that did would end the run.
            yield f"No screenshot could be taken: {error}"
