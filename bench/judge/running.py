"""Adds labelled games afresh, judges each, and prints the table."""

import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import click

from bench.judge.adding import Answer, run_add
from bench.judge.labels import Label, corpus_labels, shipped_labels
from bench.judge.marks import Marks, judge, wrong
from bench.judge.table import Row, heading, totals
from ibgamer.cli.output import printable
from ibgamer.errors import InputError, suggestion
from ibgamer.formats import M, read_text, write_atomic
from ibgamer.library.game import Definition, Game
from ibgamer.library.history import History
from ibgamer.library.registry import shipped_games
from ibgamer.runtime import Options, Pool


@dataclass(frozen=True)
class Case:
    """A game to add: its page, its label, and the flags that `add` needs for it."""

    name: str
    page: str
    label: Label
    flags: tuple[str, ...] = ()


def corpus_cases(folder: Path, names: Sequence[str]) -> list[Case]:
    labels = _chosen(corpus_labels(), names)
    pages = {name: folder.resolve() / "games" / name / "index.html" for name in labels}
    if lacking := [page for page in pages.values() if not page.is_file()]:
        raise InputError(f"{lacking[0]} does not exist. Give the folder that holds games/NAME/index.html.")
    return [Case(name, str(pages[name]), label) for name, label in labels.items()]


def shipped_cases(names: Sequence[str]) -> list[Case]:
    games = shipped_games().items()
    pages = {name: str(it.file.parent / it.definition.url) if it.is_local else it.definition.url for name, it in games}
    labels = _chosen(shipped_labels(), names)
    return [Case(name, pages[name], label, ("--id", f"{name}-afresh")) for name, label in labels.items()]


def print_judged(cases: Sequence[Case], results: Path | None, references: bool, options: Options) -> None:
    """What is in `results` is not done again. With `references`, each label's own definition stands in for `add`'s."""
    rows = []
    click.echo(heading())
    with tempfile.TemporaryDirectory() as scratch:
        for case in cases:
            stem = (results or Path(scratch)) / (f"{case.name}.reference" if references else case.name)
            add = partial(_reference, case) if references else partial(run_add, case.page, case.flags, options)
            answer = _kept(Path(f"{stem}.add.json"), Answer, add)
            mark = partial(_marks, case, answer, Path(scratch), options)
            marks = _kept(Path(f"{stem}.marks.json"), Marks, mark) if case.label.playable else None
            rows.append(Row(case.name, answer, marks))
            click.echo(rows[-1].line())
            if note := answer.error or (marks and marks.note):
                click.echo(printable(f"{case.name}: {note}"), err=True)
    click.echo(f"\n{totals(rows)}")


def _chosen(labels: Mapping[str, Label], names: Sequence[str]) -> dict[str, Label]:
    if unknown := [name for name in names if name not in labels]:
        raise InputError(f"{unknown[0]} has no label. {suggestion(unknown[0], labels)}")
    return {name: labels[name] for name in names or labels}


def _kept(file: Path, model: type[M], make: Callable[[], M]) -> M:
    if not file.exists():
        write_atomic(file, make().model_dump_json(indent=2))
    return model.model_validate_json(read_text(file))


def _reference(case: Case) -> Answer:
    if not case.label.playable:
        return Answer(verdict="unplayable", seconds=0, output={})
    definition = case.label.definition(case.page).model_dump(mode="json", exclude_defaults=True)
    return Answer(verdict="ready", seconds=0, output={"definition": definition})


def _marks(case: Case, answer: Answer, folder: Path, options: Options) -> Marks:
    if answer.verdict in ("failed", "unplayable") or not answer.output.get("definition"):
        return Marks(start=wrong("called unplayable" if answer.verdict == "unplayable" else "no answer"))
    definition = Definition.model_validate(answer.output["definition"])
    game = Game(case.name, case.name, folder / "game.yaml", definition, History(case.name, folder, None))
    with Pool(replace(options, workers=1, notify=lambda _: None)) as pool:
        return judge(pool, game, case.label)
