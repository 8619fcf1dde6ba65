"""What `ibgamer world` shows while it runs, and afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.live import Live

from ibgamer.cli.output import Output
from ibgamer.world import Summary, Turn
from ibgamer.world.actions import counted
from ibgamer.world.run import OnTurn
from ibgamer.world.terminal import draw_in_text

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


def _status(turn: Turn) -> str:
    totals, alive = turn.totals, sum(body.alive for body in turn.scene.bodies)
    tokens = f", {totals.tokens:,} tokens" if totals.calls else ""
    return f"Turn {turn.number}: {alive} alive, {totals.dealings}{tokens}"


def warn_of_failure(out: Output, turn: Turn) -> None:
    """Tell of the first failed call at once, since a wrong key or address would otherwise look like slowness."""
    failed = [call for call in turn.calls if call.reply is None]
    if failed and len(failed) == turn.totals.failed_calls:
        out.note(f"Turn {turn.number}: {counted(len(failed), 'inhabitant')} lost a turn to a failed call.", "yellow")
        out.note(str(failed[0].problem), "yellow")


def tell_of(out: Output, turn: Turn, who: int) -> None:
    if seen := turn.inspect(who):
        out.note(f"{seen['saw']}\nWhy: {seen['why']}\n{seen['name']}: {seen['result']}\n")


def report(out: Output, summary: Summary, replayed: bool) -> None:
    totals, alive = summary.totals, sum(one.alive for one in summary.inhabitants)
    out.say(
        f"{_ENDINGS[summary.ended]} after {counted(summary.turns, 'turn')}: "
        f"{alive} of {len(summary.inhabitants)} alive, {totals.dealings}, digest {summary.digest}."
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
