"""Today's code opens what each release stored, plays as it did, and keeps its public surface.

A fixture is never edited or written again to make a test pass: a failure here is one that users would meet.
"""

import shutil
from pathlib import Path

import pytest
from support.hub import hub  # noqa: F401

from releases import commands, playing, stored, surface
from releases.internals import one_browser
from releases.playing import read_json

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))


def each_entry(file):
    return [
        pytest.param(release, name, entry, id=f"{release.name}-{name}")
        for release in RELEASES
        for name, entry in read_json(release / file).items()
    ]


def distinct_plays():
    """Episodes that several releases pinned alike are played once."""
    games = {}
    for release in RELEASES:
        for game, plays in read_json(release / "episodes.json").items():
            known = games.setdefault(game, [])
            known += [play for play in plays if play not in known]
    return [pytest.param(game, plays, id=game) for game, plays in games.items()]


def distinct_raw_runs():
    files = [file for release in RELEASES for file in sorted(release.glob("raws/*.json.xz"))]
    return list({(file.name, file.read_bytes()): file for file in files}.values())


each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


@pytest.fixture(scope="module", autouse=True)
def browser():
    with one_browser():
        yield


@pytest.fixture
def files(release, tmp_path):
    """A copy of the release's files as the working folder, with its home as IBGAMER_HOME."""
    shutil.copytree(release / "files", tmp_path, dirs_exist_ok=True)


def nearly(value):
    """ECMAScript leaves the last digit of Math.sin, Math.pow and their like to the browser."""
    if isinstance(value, dict):
        return {key: nearly(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(nearly, value))
    return pytest.approx(value, rel=1e-12, abs=1e-12) if isinstance(value, float) else value


def test_a_release_is_pinned():
    assert RELEASES


@pytest.mark.parametrize(("release", "part", "lines"), each_entry("surface.json"))
def test_the_public_surface_has_lost_nothing(release, part, lines):
    assert sorted(set(lines) - set(surface.PARTS[part]())) == []


@pytest.mark.parametrize(("release", "name", "case"), each_entry("commands.json"))
def test_a_command_opens_the_stored_files_and_prints_what_it_did(release, name, case, files, request):
    if case["command"].startswith(("library push", "library pull")):
        request.getfixturevalue("hub")
    document = commands.run_case(case)
    assert sorted(set(case["keys"]) - set(commands.keys(document))) == []
    assert commands.cut_to(case["same"], document) == nearly(case["same"])


@each_release
def test_the_ui_reads_the_agent_log_and_the_training_runs(release, files):
    pinned = read_json(release / "ui.json")
    with commands.ui() as get:
        assert "<html" in get("/").text
        assert commands.cut_to(pinned, stored.read_in_ui(get)) == pinned


@each_release
def test_gymnasium_gives_the_same_observations_and_rewards(release, files):
    pinned = read_json(release / "gymnasium.json")
    assert commands.cut_to(pinned, playing.gymnasium_steps("hurdles")) == pinned


@each_release
def test_the_pytest_fixture_takes_its_keywords_and_plays_a_replay(release, files, open_game, pytestconfig):
    browsing = {"workers": 1, "offline": True, "mirror": {}, "refresh": False, "headed": False}
    game = open_game("dino", seed=7, seconds=1, tick=33, lag=0, version=1, **browsing)
    assert game.replay(Path("replay.json").absolute()).identical
    assert pytestconfig.getoption("--ibgamer-out")


@each_release
def test_the_shipped_versions_keep_their_content_hashes(release):
    pinned = read_json(release / "hashes.json")
    assert commands.cut_to(pinned, {game: commands.version_hashes(game) for game in pinned}) == pinned


def test_the_helpers_of_a_release_never_change():
    today = surface.helper_files()
    assert "v1/index.js" in today
    for file in Path(__file__).parent.glob("*/helpers.json"):
        pinned = read_json(file)
        assert commands.cut_to(pinned, today) == pinned, "Saved policies call these. Put a change in a new version."


@pytest.mark.parametrize(("game", "plays"), distinct_plays())
def test_a_bundled_game_gives_the_same_scores_and_digests(game, plays):
    for play in plays:
        assert playing.results(game, play["conditions"], play["episodes"][0]) == play["episodes"], play["conditions"]


@pytest.mark.parametrize(
    "file",
    distinct_raw_runs(),
    ids=lambda file: f"{file.parents[1].name}-{file.name.removesuffix('.json.xz')}",
)
def test_a_version_makes_the_same_states_and_decisions_of_stored_raw_inputs(file):
    run = read_json(file)
    states, decisions = playing.play_back(file.name.partition(".")[0], run)
    assert states == nearly(run["states"])
    assert decisions == run["decisions"]
