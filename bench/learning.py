"""Learns games from nothing with `ibgamer train`, as a user does, and prints the table as Markdown."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import yaml

import ibgamer
from bench.judge.labels import corpus_labels
from ibgamer.cli.output import number, printable
from ibgamer.errors import IbgamerError, InputError, suggestion
from ibgamer.formats import Model, read_text, write_atomic
from ibgamer.library.registry import shipped_games
from ibgamer.runtime import Options
from ibgamer.runtime.scoreboard import SEEDS

# Beyond a training's own minutes, for adding the page or for a measurement.
_SPARE_S = 30 * 60
_TIME_TO_STOP_S = 30
# One of each kind, named before PPO had played any of them on the learner's features.
_PPO_GAMES = ("flappy-bird", "chrome-dino", "breakout", "pacman", "platformer")
_PPO_SCRIPT = Path(__file__).parents[1] / "examples" / "ppo.py"


class Result(Model):
    """One game's means, all on the same reporting seeds. `learnt` is None if no version was kept.

    `ppo` is the mean of PPO on the learnt version's features, after as many minutes.
    `verdict` is that of `add`, for a bare page. `trained` is the JSON of `train`, and `error` says what failed.
    """

    game: str
    minutes: float
    verdict: str | None = None
    blind: float | None = None
    learnt: float | None = None
    shipped: float | None = None
    ppo: float | None = None
    seconds: float | None = None
    trained: dict[str, Any] | None = None
    facts: tuple[str, ...] = ()
    error: str = ""

    @property
    def share(self) -> float | None:
        """Of the way from blind play to the shipped version. A failure is 0, and with no way to go there is none."""
        if self.blind is not None and self.shipped is not None and self.shipped <= self.blind:
            return None
        if self.blind is None or self.shipped is None or self.learnt is None:
            return 0
        return (self.learnt - self.blind) / (self.shipped - self.blind)

    def beats_blind_play(self, times: float = 1) -> bool:
        if self.blind is None or self.learnt is None:
            return False
        return self.learnt > self.blind and self.learnt >= times * self.blind

    @property
    def note(self) -> str:
        ended = self.trained["ended"] if self.trained and self.learnt is None else ""
        return printable(self.error or ended).partition("\n")[0].replace("|", "\\|")[:200]


@dataclass(frozen=True)
class Trial:
    """How each game is learnt and measured. What is in the folder `results` is not done again.

    With `ppo`, the shipped games of `_PPO_GAMES` are also learnt by `examples/ppo.py`.
    """

    minutes: float
    options: Options
    results: Path | None = None
    ppo: bool = False

    def result(self, name: str, page: Path | None = None) -> Result:
        """For a shipped game, or else for the bare `page`."""
        file = self.results / f"{name}.learn.json" if self.results else None
        if file and file.exists():
            result = Result.model_validate_json(read_text(file, 16 << 20))
            if result.minutes != self.minutes:
                raise InputError(f"{file} has other --minutes. Give another folder as --results.")
            return result
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            found = self._learn(Path(home), name, page)
        result = Result(game=name, minutes=self.minutes, **found)
        if file:
            write_atomic(file, result.model_dump_json(indent=2))
        return result

    def _learn(self, home: Path, name: str, page: Path | None) -> dict[str, Any]:
        found: dict[str, Any] = {}
        learning, began = ("--coder", "learn", "--from", "none", "--minutes", self.minutes), time.monotonic()
        try:
            found["trained"] = self._run(home, "train", page or name, *learning)
        except IbgamerError as error:
            found["error"] = str(error)
        found["seconds"] = round(time.monotonic() - began, 1)
        for file in home.glob("runs/*/*/discovery.json"):
            found["facts"] = json.loads(read_text(file))["facts"]
        if page:
            surveys = [yaml.safe_load(read_text(file)) for file in home.glob("games/*/game.survey.yaml")]
            found["verdict"] = surveys[0]["verdict"] if surveys else "failed"
        kept = trained["kept"][-1] if (trained := found.get("trained")) and trained["kept"] else None
        if self.ppo and kept and not page and name in _PPO_GAMES:
            try:
                flags = ("--version", kept, "--minutes", self.minutes, "--episodes", len(SEEDS), "--json")
                found["ppo"] = self._json_of(home, "PPO", _PPO_SCRIPT, name, *flags)["mean"]
            except IbgamerError as error:
                found.setdefault("error", str(error))
        if page and not trained:
            return found
        try:
            board = self._run(home, "library", "show", trained["game"] if trained else name, "--measure")["scoreboard"]
        except IbgamerError as error:
            return {"error": str(error)} | found
        means = {each["version"]: each["mean"] for each in board["versions"]}
        shipped = None if page else means[shipped_games()[name].history.active()]
        return found | {"blind": board["blind"]["mean"], "learnt": means.get(kept), "shipped": shipped}

    def _run(self, home: Path, *words: object) -> dict[str, Any]:
        """The JSON of one of ibgamer's commands."""
        return self._json_of(home, words[0], "-m", "ibgamer", *words, "--json", "--workers", self.options.workers)

    def _json_of(self, home: Path, name: object, *arguments: object) -> dict[str, Any]:
        """What Python prints with these arguments, or an IbgamerError if it failed."""
        settings = {
            "IBGAMER_HOME": str(home),
            "IBGAMER_OFFLINE": str(int(self.options.offline)),
            "IBGAMER_MIRROR": " ".join(f"{mirror.prefix}={mirror.folder}" for mirror in self.options.mirrors),
            "PYTHONPATH": str(Path(ibgamer.__file__).parents[1]),
        }
        command, pipe = [sys.executable, *map(str, arguments)], subprocess.PIPE
        with subprocess.Popen(command, cwd=home, env=os.environ | settings, stdout=pipe, stderr=pipe, text=True) as run:
            try:
                out, err = run.communicate(timeout=60 * self.minutes + _SPARE_S)
            except subprocess.TimeoutExpired:
                run.terminate()  # It closes its browsers, which a kill would leave.
                with suppress(subprocess.TimeoutExpired):
                    run.communicate(timeout=_TIME_TO_STOP_S)
                run.kill()
                raise IbgamerError(f"`{name}` did not end, and was stopped.") from None
        try:
            document: dict[str, Any] = json.loads(out)
        except ValueError:
            last_line = err.strip().rpartition("\n")[2]
            raise IbgamerError(f"`{name}` crashed: {last_line}\n{err[-3000:]}") from None
        if "error" in document or document.get("interrupted"):
            raise IbgamerError(document.get("error", "It was stopped."))
        return document


def print_shipped(names: Sequence[str], trial: Trial) -> None:
    games = list(shipped_games())
    if unknown := [name for name in names if name not in games]:
        raise InputError(f"{unknown[0]} is not a shipped game. {suggestion(unknown[0], games)}")
    _print_heading("game", "blind", "learnt", "shipped", "share of the way", "note")
    results = []
    for name in names or games:
        results.append(each := trial.result(name))
        share = "-" if each.share is None else f"{each.share:.0%}"
        _print_row(name, *map(_figure, (each.blind, each.learnt, each.shipped)), share, each.note)
    shares = [each.share for each in results if each.share is not None]
    median = f"{statistics.median(shares):.0%}" if shares else "none"
    above = sum(each.beats_blind_play() for each in results)
    click.echo(f"\nMedian share: {median}, with a failure as 0%. Above blind play: {above} of {len(results)}.")
    click.echo(_conditions(trial))
    if trial.ppo:
        _print_ppo([each for each in results if each.game in _PPO_GAMES])


def _print_ppo(results: Sequence[Result]) -> None:
    click.echo()
    _print_heading("game", "learnt", "PPO")
    for each in results:
        _print_row(each.game, _figure(each.learnt), _figure(each.ppo))
    ahead = sum(each.learnt > each.ppo for each in results if each.learnt is not None and each.ppo is not None)
    click.echo(f"\nAhead of PPO: {ahead} of {len(results)}.")


def print_corpus(folder: Path, names: Sequence[str], trial: Trial) -> None:
    """With no names, the reporting games, which are those that have labels."""
    pages = {name: folder.resolve() / "games" / name for name in names or corpus_labels()}
    if lacking := [page for page in pages.values() if not (page / "index.html").is_file()]:
        raise InputError(f"{lacking[0]} has no index.html. Give the folder that holds games/NAME/index.html.")
    _print_heading("game", "add", "blind", "learnt", "note")
    results = []
    for name, page in pages.items():
        results.append(each := trial.result(name, page))
        _print_row(name, str(each.verdict), _figure(each.blind), _figure(each.learnt), each.note)
    click.echo()
    ready = [each for each in results if each.verdict == "ready"]
    for label, some in (("that `add` calls ready", ready), ("in all", results)):
        above, twice = (sum(each.beats_blind_play(times) for each in some) for times in (1, 2))
        click.echo(f"Of {len(some)} games {label}: {above} above blind play, and {twice} at twice its score or more.")
    click.echo(_conditions(trial))


def _conditions(trial: Trial) -> str:
    workers = trial.options.workers
    return f"Means on {len(SEEDS)} reporting seeds. Minutes of learning: {trial.minutes:g}. Workers: {workers}."


def _figure(mean: float | None) -> str:
    return "-" if mean is None else number(mean)


def _print_heading(*heads: str) -> None:
    _print_row(*heads)
    _print_row(*["---"] * len(heads))


def _print_row(*cells: str) -> None:
    click.echo(f"| {' | '.join(cells)} |")
