"""What `ibgamer world` shows while it runs, and afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from rich.color import Color
from rich.live import Live
from rich.style import Style
from rich.text import Text

from ibgamer.cli.output import Output
from ibgamer.world.actions import counted
from ibgamer.world.drawing import cell_colours
from ibgamer.world.reports import WorldSummary, WorldTurn
from ibgamer.world.run import OnTurn
from ibgamer.world.scene import WorldScene

_ENDINGS = {
    "turns": "Reached the turn limit",
    "tokens": "Reached the token limit (--tokens)",
    "extinct": "Everyone starved",
    "stopped": "Stopped",
    "failed": "Gave up on the model",
}
_LEADERS = 5


@contextmanager
def display(out: Output, watching: bool, turns: int | None) -> Iterator[OnTurn]:
    if watching and out.console.is_terminal:
        with Live(console=out.console, auto_refresh=False) as live:
            width, height = out.console.size
            yield lambda turn: live.update(draw_in_text(turn.scene, width, height - 2) + _status(turn), refresh=True)
    elif watching:
        yield lambda turn: out.note("\n".join([_status(turn), *map(turn.scene.headline, turn.scene.events)]))
    else:
        with out.bar("Starting", turns) as bar:
            yield lambda turn: bar.update(_status(turn), turn.number)


def draw_in_text(scene: WorldScene, columns: int, lines: int) -> Text:
    """The canvas, two cells to a character. One that would not fit shows every second cell, or every third."""
    stride = max(-(-scene.settings.size // room) for room in (max(columns, 1), 2 * max(lines, 1)))
    cells = cell_colours(scene)[::stride, ::stride]
    rows = np.pad(cells, ((0, len(cells) % 2), (0, 0), (0, 0))).tolist()
    text = Text(no_wrap=True)
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        for above, below in zip(upper, lower, strict=True):
            text.append("▀", Style.from_color(Color.from_rgb(*above), Color.from_rgb(*below)))
        text.append("\n")
    return text


def _status(turn: WorldTurn) -> str:
    totals, alive = turn.totals, sum(body.alive for body in turn.scene.bodies)
    tokens = f", {totals.tokens:,} tokens" if totals.calls else ""
    return f"Turn {turn.number}: {alive} alive, {totals.activity}{tokens}"


def warn_of_failure(out: Output, turn: WorldTurn) -> None:
    """Tell of the first failed call at once, since a wrong key or address would otherwise look like slowness."""
    failed = [call for call in turn.calls if call.reply is None]
    if failed and len(failed) == turn.totals.failed_calls:
        out.note(f"Turn {turn.number}: {counted(len(failed), 'inhabitant')} lost a turn to a failed call.", "yellow")
        out.note(str(failed[0].problem), "yellow")


def show_inhabitant(out: Output, turn: WorldTurn, who: int) -> None:
    if seen := turn.inspect(who):
        out.note(f"{seen['saw']}\nWhy: {seen['why']}\n{seen['name']}: {seen['result']}\n")


def report(out: Output, summary: WorldSummary, replayed: bool) -> None:
    totals, alive = summary.totals, sum(one.alive for one in summary.inhabitants)
    out.say(
        f"{_ENDINGS[summary.ended]} after {counted(summary.turns, 'turn')}: "
        f"{alive} of {len(summary.inhabitants)} alive, {totals.activity}, digest {summary.digest}."
    )
    for one in summary.inhabitants[:_LEADERS]:
        if one.land:
            out.say(f"  {one.name} the {one.personality} ({one.engine}): {counted(one.land, 'cell')}")
    if totals.calls:
        about = "about " if totals.estimated_calls else ""
        out.say(
            f"Tokens: {about}{totals.input_tokens:,} in and {totals.output_tokens:,} out, "
            f"over {counted(totals.calls, 'call')} "
            f"({totals.failed_calls:,} failed, {totals.unreadable_replies:,} unreadable)."
        )
    else:
        out.say("Tokens: 0. No model was called.")
    out.say(f"Every turn matches {summary.log}. The replay spent no tokens." if replayed else f"Log: {summary.log}")
