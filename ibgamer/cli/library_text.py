"""The text that `ibgamer library` prints. Much of it comes from untrusted packs."""

import json
import re
from collections.abc import Sequence

from rich.cells import cell_len

from ibgamer.cli.output import Output, number
from ibgamer.library.audits import MARK
from ibgamer.library.scores import Score
from ibgamer.packs.catalog import GameSummary, VersionSummary
from ibgamer.packs.installing import Installed
from ibgamer.packs.pack import Pack
from ibgamer.packs.previews import Preview
from ibgamer.runtime.scoreboard import Scoreboard

_FOLDERS = {
    "new": "",
    "same": "",
    "updated": "  Its game files take the place of the ones that play now, which you have not edited.",
    "kept": "  Your game files differ from the pack's, and stay. --replace takes the pack's.",
    "replaced": "  Your game files are set aside.",
    "evicted": "  Your game of this id is set aside, with its versions.",
}


def game_row(game: GameSummary) -> tuple[object, ...]:
    active, models = version_names([game.active] if game.active else []), version_names(game.models)
    means = score_text(game.mean) + " *" * (game.active in game.deciding), score_text(game.blind_mean)
    first_run = "needs network" if game.needs_network else ""
    return game.id, game.perception, len(game.versions), active, *means, models, game.source, first_run


def say_scoreboard(out: Output, board: Scoreboard, reference: str, deciding: Sequence[int]) -> None:
    blind = f"blind play ({board.blind_player})" if board.blind_player else "blind play"
    names = {version: f"v{version}" + f" ({MARK})" * (version in deciding) for version in board.versions}
    scores = {names[version]: score for version, score in board.versions.items()} | {blind: board.blind}
    if any(scores.values()):
        out.say(f"\nOn seeds {board.seeds}, in episodes of {board.seconds:g} s:")
        rows = [(name, *_score_cells(score)) for name, score in scores.items()]
        say_table(out, ("player", "mean", "95% interval", "episodes lost"), rows)
    for name, score in scores.items():
        if score and score.problem:
            out.note(f"{name} cannot play. {one_line(score.problem)}", "yellow")
    if board.note:
        out.note(board.note, "yellow")
    if not board.is_complete:
        out.say(f"\nTo compare every version on the same seeds: ibgamer library show {reference} --measure")


def _score_cells(score: Score | None) -> tuple[str, str, str]:
    if score is None or score.mean is None:
        return "cannot play" if score else "not measured", "", ""
    return number(score.mean), " to ".join(map(number, score.ci95 or ())), str(score.lost)


def say_version(out: Output, shown: VersionSummary, has_model: bool, whole: bool) -> None:
    """A first version has no changes to show, and its text is printed only if it is wanted `whole`."""
    record, scored = shown.record, shown.record.scored
    marks = [
        mark for mark, on in (("active", shown.active), ("Laya", has_model), (MARK, shown.decides_in_extractor)) if on
    ]
    made = f"by {one_line(record.author)}, {record.created}" + (f", from {record.source}" if record.source else "")
    out.say(f"\nv{shown.number}{''.join(f' [{mark}]' for mark in marks)} {made}")
    if scored:
        against = "" if scored.against is None else f", against {number(scored.against)} before"
        conditions = f"seeds {scored.seeds}, {scored.seconds:g} s each, lag {scored.lag} ms"
        out.say(one_line(f"  At the gate: mean {number(scored.mean)}{against} ({conditions})"))
    if record.why:
        out.say(f"  {one_line(record.why)}")
    for line in (shown.audit.describe() if shown.audit else "It was not audited here.", *shown.flags):
        out.say(f"  audit: {one_line(line)}")
    if shown.since or whole:
        out.say(f"  {f'Changes since v{shown.since}' if shown.since else 'In full'}:")
        out.say(re.sub(r"(?m)^", "    ", shown.diff.rstrip() or "none"))


def say_preview(out: Output, pack: Pack, games: Sequence[Preview]) -> None:
    for game in games:
        out.note(f"\n{game.id}: {one_line(game.name)}", "bold")
        files = " (it comes in the pack, and its scripts run in the browser)" if game.page_files else ""
        out.note(f"  page: {one_line(game.url)}{files}")
        for key, expression in game.expressions.items():
            out.note(f"  {one_line(key)}: {one_line(expression)}")
        out.note(f"  new versions: {version_names(game.added)}; new Laya models: {version_names(game.models)}")
        if _FOLDERS[game.folder]:
            out.note(_FOLDERS[game.folder], "yellow")
    for name, text in pack.engines.items():
        out.note(f"\nengines/{name}", "bold")
        out.note(re.sub(r"(?m)^", "  ", text.decode(errors="replace").rstrip()))


def say_installed(out: Output, installed: Installed) -> None:
    for game in installed.games:
        is_new = game.added or game.models or game.folder not in ("same", "kept")
        play = f"ibgamer play {game.reference}{'' if game.active else ' --engine random'}"
        out.say(f"{f'Installed {game.id}' if is_new else f'{game.id} has nothing new'}. Play it with: {play}")
        if game.offered and game.offered != game.active:
            switch = f"ibgamer library use {game.reference} {game.offered}"
            out.say(f"  Your v{game.active} stays active. Switch to the pack's with: {switch}")
        if game.kept_models:
            out.say(f"  Your Laya model stays for {version_names(game.kept_models)}. --replace takes the pack's.")
    if installed.set_aside:
        out.say(f"What was replaced is in {installed.set_aside}.")


def say_table(out: Output, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    lines = [[one_line(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        out.say(
            "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)).rstrip()
        )


def one_line(text: str) -> str:
    """On one line, with nothing hidden: a line break would end a comment in an expression, or fake a line of ours."""
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)


def version_names(numbers: Sequence[int]) -> str:
    return ", ".join(f"v{each}" for each in numbers) or "-"


def score_text(score: float | None) -> str:
    return "-" if score is None else number(score)
