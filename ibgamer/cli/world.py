"""ibgamer world"""

import functools
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from ibgamer.cli import INTERRUPTED
from ibgamer.cli.options import Decorator, bundle
from ibgamer.cli.output import Output, json_option
from ibgamer.cli.world_output import display, report, show_inhabitant, warn_of_failure
from ibgamer.errors import IbgamerError, InputError
from ibgamer.library.runs import new_world_log
from ibgamer.world.drawing import GifRecorder
from ibgamer.world.engine import WorldEngine
from ibgamer.world.engine_files import assign_engines, load_engine
from ibgamer.world.inhabitants import find_inhabitant
from ibgamer.world.log import read_log
from ibgamer.world.model_engine import ModelWorldEngine
from ibgamer.world.reports import WorldSummary, WorldTurn
from ibgamer.world.run import Limits, replay_world, run_world
from ibgamer.world.settings import WorldSettings

_FOR_A_REPLAY = ("replayed", "interval", "gif", "watching", "follow", "offline", "out")
_WATCHED_INTERVAL = 0.08
_POLL_SECONDS = 0.1
_FILE = click.Path(dir_okay=False, path_type=Path)


def _setting(name: str) -> Decorator:
    field = WorldSettings.model_fields[name]
    kind = int if field.annotation is int else float
    return click.option(f"--{name}", type=kind, default=field.default, help=field.description)


def _limit(name: str, help_text: str) -> Decorator:
    return click.option(f"--{name}", default=getattr(Limits, name), help=help_text)


def _engines(engine: Sequence[str], offline: bool, **model: str | None) -> list[WorldEngine]:
    if offline:
        os.environ["IBGAMER_OFFLINE"] = "1"  # Model clients read it.
    engines = [load_engine(name, **model) for name in engine]
    if any(model.values()) and not any(isinstance(one, ModelWorldEngine) for one in engines):
        raise InputError("--model, --effort and --base-url are for a model. Add --engine anthropic or --engine openai.")
    return engines


@click.command("world", context_settings={"show_default": True})
@bundle("settings", WorldSettings.checked, **{name: _setting(name) for name in WorldSettings.model_fields})
@click.option("--interval", type=float, metavar="SECONDS", help="Minimum wall time between turns.")
@_limit("turns", "Step limit: stop after this many turns.")
@_limit("tokens", "Token budget: start no turn that could exceed it.")
@_limit("concurrency", "Model calls in parallel.")
@bundle(
    "engines",
    _engines,
    engine=click.option(
        "--engine",
        multiple=True,
        metavar="NAME",
        help="rules, random, anthropic, openai, or an engine file. Repeat it to mix them.  [default: rules]",
    ),
    model=click.option("--model", help="The language model's name."),
    effort=click.option("--effort", metavar="LEVEL", help="Reasoning effort: low, medium, high and so on."),
    base_url=click.option("--base-url", metavar="URL", help="Another API server, such as Ollama or llama.cpp."),
    offline=click.option("--offline", is_flag=True, help="Let nothing leave this machine."),
)
@click.option("--count", type=int, help="Give --engine only this many inhabitants. The rest follow the rules.")
@click.option("--watch", "watching", is_flag=True, help="Draw the canvas in the terminal, at a pace to follow.")
@click.option("--follow", metavar="WHO", help="Print what an inhabitant saw and why it acted: a name, or an id from 0.")
@click.option("--gif", type=_FILE, help="Save the run as a GIF.")
@click.option("--log", type=_FILE, help="A new file for the log.  [default: one in the home's worlds folder]")
@click.option("--replay", "replayed", type=_FILE, metavar="LOG", help="Replay a log, and check every turn.")
@json_option
def command(
    settings: WorldSettings,
    engines: list[WorldEngine],
    count: int | None,
    interval: float | None,
    watching: bool,
    follow: str | None,
    gif: Path | None,
    log: Path | None,
    replayed: Path | None,
    out: Output,
    **limits: Any,
) -> int:
    """Run a multi-agent world: inhabitants move, paint, talk and trade on one shared canvas.

    Start with: ibgamer world --watch
    """
    if interval is None:
        interval = _WATCHED_INTERVAL if watching else 0
    start: Callable[..., WorldSummary]
    if replayed:
        _refuse_run_options()
        settings = read_log(replayed)[0].settings
        start = functools.partial(replay_world, replayed, interval=interval)
    else:
        assigned, bounds = assign_engines(engines, settings.population, count), Limits(interval=interval, **limits)
        start = functools.partial(run_world, settings, assigned, bounds, log=log or new_world_log())
    recording = GifRecorder(gif, keep=log or replayed) if gif else None
    followed = None if follow is None else find_inhabitant(follow, settings.population)
    stop = threading.Event()
    with display(out, watching, None if replayed else limits["turns"]) as show:

        def on_turn(turn: WorldTurn) -> None:
            show(turn)
            warn_of_failure(out, turn)
            if followed is not None:
                show_inhabitant(out, turn, followed)
            if recording:
                recording.add(turn)

        summary = _interruptibly(lambda: start(on_turn=on_turn, stop=stop), stop)
    try:
        saved = recording is not None and recording.save()  # Before any printing, which a closed pipe would cut short.
    finally:
        report(out, summary, replayed is not None)
    if saved:
        out.say(f"GIF: {gif}")
    out.result(summary.to_json() | {"gif": str(gif) if saved else None})
    if summary.failed and not replayed:
        raise IbgamerError(summary.error)
    return INTERRUPTED if stop.is_set() else 0


def _refuse_run_options() -> None:
    context = click.get_current_context()
    for option in context.command.params:
        given = context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
        if given and option.name not in _FOR_A_REPLAY:
            raise InputError(f"A replay takes its settings and actions from the log. Leave out {option.opts[0]}.")


def _interruptibly(work: Callable[[], WorldSummary], stop: threading.Event) -> WorldSummary:
    """Ctrl-C ends the run at a turn's end, so that its log, summary and GIF are whole."""
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(work)
        try:
            while not wait([running], _POLL_SECONDS).done:
                pass
        except KeyboardInterrupt:
            stop.set()
        return running.result()
