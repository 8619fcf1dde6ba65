"""The manual's commands parse, those that need nothing outside also run, and its links lead somewhere."""

import io
import re
import shlex
from pathlib import Path

import click
import pytest

from ibgamer.cli import COMMANDS, cli

ROOT = Path(__file__).resolve().parents[1]
PAGES = {str(path.relative_to(ROOT)): path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}

OUTSIDE = re.compile(r"example\.org|runner|path/to|chrome-dino|--coder|anthropic|openai|jev|push|pull|--cluster|^ui")
LONG = re.compile("train|distill|brief|submit")
SHORTENED = {"play": "--seconds 1", "check": "--seconds 1", "measure": "--seconds 1 --episodes 2", "world": "--turns 3"}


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
        # The brief's files, submitted unchanged, are no gain.
        assert ran.status == 0 or (words[0] == "submit" and "Not kept" in ran.out), (words, ran.err)
        assert ran.out


@pytest.mark.parametrize("name", PAGES)
def test_every_command_has_the_flags_that_the_page_gives_it(name):
    for words in commands(PAGES[name]):
        command, context = cli, click.Context(cli)
        while isinstance(command, click.Group):
            command, words = command.get_command(context, words[0]), words[1:]
        _, left_over, _ = command.make_parser(click.Context(command)).parse_args(words)
        assert left_over == []


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if runnable(page)])
def test_the_quick_commands_run(cli, name, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    run_all(cli, [words for words in runnable(PAGES[name]) if not LONG.search(" ".join(words[:2]))])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["docs/training.md", "docs/engines.md"])
def test_the_long_commands_run(cli, name):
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
