"""The manual's commands parse, those that need nothing outside give their result, and its links lead somewhere."""

import io
import itertools
import re
import shlex
from pathlib import Path

import click
import pytest
from PIL import Image

from ibgamer.cli import COMMANDS, cli
from ibgamer.runtime.recording import read_recording

ROOT = Path(__file__).resolve().parents[1]
PAGES = {str(path.relative_to(ROOT)): path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}

OUTSIDE = re.compile(r"example\.org|runner|path/to|chrome-dino|--coder|anthropic|openai|jev|push|pull|--cluster|^ui")
LONG = re.compile("train|distill|brief|submit")
SHORTENED = {
    "play": "--seconds 1",
    "check": "--seconds 1",
    "measure": "--seconds 1 --episodes 2",
    "world": "--turns 3",
    "submit": "--no-tune",
}

# What each command says when it has done its job. A command that the manual gains needs a line here.
RESULTS = {
    "play": r"seed \d+: score \d+, .+ after 1\.0 s, \d+ decisions, digest \w{16}\n\S+( v\d+)?, \w+: mean \d+",
    "check": r"identical over 60 frames, digest \w{16}",
    "measure": r"mean \d\S* \(95%: .+\) on 2 seeds\.\nAlive at 1 s: 2\..*\nRandom play: mean \d.*\nBlind play",
    "replay": r"Identical to the recording\.",
    "doctor": r"\Aok +browser .* with all 180 frames the same\.\nok +coder .*\nok +library ",
    "world": r"after 3 turns: [1-9]\d* of \d+ alive, .* digest \w{16}",
    "library export": r"Wrote dino to dino\.zip\.",
    "library import": r"dino has nothing new\.",
    "laya setup": r"a test model was trained, exported and run\.\nHave a model: .*\bdino v\d",
    "laya distill": r"Laya scores [1-9]",
    "train": r"(?s)Kept v\d+.*Report: ",
    "brief": r"Wrote .*brief\.md",
    # The brief's files, submitted unchanged and untuned, are no gain.
    "submit": r"Not kept\.",
}


def commands(page):
    blocks = "".join(re.findall(r"^```\w*\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL))
    lines = re.findall(r"^(?:\w+=\S+ )?(?:scripts/)?ibgamer (.*)", blocks.replace("\\\n", " "), re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def runnable(page):
    return [words for words in commands(page) if not OUTSIDE.search(" ".join(words))]


def run_all(run, listed):
    for words in listed:
        shorter = "" if "--replay" in words else SHORTENED.get(words[0], "")
        ran = run(*words, *shorter.split())
        name = " ".join(words[:2]) if words[0] in ("library", "laya") else words[0]
        assert ran.status == (name == "submit"), (words, ran.err)
        assert re.search(RESULTS[name], ran.out), (words, ran.out)
        if words[0] == "world" and "--replay" in words:
            assert "Every turn matches" in ran.out
        for flag, value in itertools.pairwise(words):
            if flag in ("--record", "--gif", "--log", "--out"):
                check_written(Path(value))


def check_written(path):
    if path.suffix == ".gif":
        with Image.open(path) as gif:
            assert gif.n_frames > 1
    elif path.suffix == ".json":
        assert read_recording(path).result.game_seconds == 1
    else:
        assert (path / "brief.md" if path.is_dir() else path).read_text("utf-8")


@pytest.mark.parametrize("name", PAGES)
def test_every_command_has_the_flags_that_the_page_gives_it(name):
    for words in commands(PAGES[name]):
        command, context = cli, click.Context(cli)
        while isinstance(command, click.Group):
            command, words = command.get_command(context, words[0]), words[1:]
        _, left_over, _ = command.make_parser(click.Context(command)).parse_args(words)
        assert left_over == []


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if runnable(page)])
@pytest.mark.slow
def test_the_quick_commands_give_their_result(cli, name, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    run_all(cli, [words for words in runnable(PAGES[name]) if not LONG.search(" ".join(words[:2]))])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["docs/training.md", "docs/engines.md"])
def test_the_long_commands_give_their_result(cli, name):
    run_all(cli, runnable(PAGES[name]))


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_to_a_file_and_a_heading(name):
    page = PAGES[name]
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_page_is_linked_and_every_command_is_described():
    readme, manual = PAGES["README.md"].read_text("utf-8"), " ".join(page.read_text("utf-8") for page in PAGES.values())
    assert [name for name in PAGES if name != "README.md" and f"({name})" not in readme] == []
    assert [name for name in COMMANDS if f"ibgamer {name}" not in manual] == []


def test_the_architecture_page_names_every_package_and_no_file_that_is_gone():
    package, text = ROOT / "ibgamer", (ROOT / "docs/architecture.md").read_text("utf-8")
    rows = " ".join(re.findall(r"^\| (`.*?) \|", text, re.MULTILINE))
    parts = [*package.glob("[!_]*.py"), *package.glob("[!_]*/"), *package.glob("page/*/")]
    assert [part.stem for part in parts if f"`{part.stem}`" not in rows] == ["page"]
    paths = re.findall(r"`([\w/]+\.(?:py|js)|\w+/[\w/]*)`", text)
    assert [
        path for path in paths if not any((root / path).exists() for root in (ROOT, package, package / "page"))
    ] == []
