"""ibgamer inspect"""

import json
import os
import re
from pathlib import Path

import click

from ibgamer import settings
from ibgamer.cli.options import browser_options, plan_options_or_random
from ibgamer.cli.output import Output, json_option, number
from ibgamer.cli.play import describe_episode, who_played
from ibgamer.errors import InputError
from ibgamer.formats import write_atomic
from ibgamer.runtime import Options, Plan, Pool
from ibgamer.runtime.seeds import REPORTING, check_seeds
from ibgamer.survey.experiments import Runner
from ibgamer.survey.inspecting import MARK, Inspection, decision_at, inspect
from ibgamer.survey.values import shortened
from ibgamer.survey.what_if import check_trial, what_if


@click.command("inspect")
@plan_options_or_random
@click.option("--seed", type=int, default=REPORTING.start, show_default=True, help="The random seed to play.")
@click.option("--at", metavar="SECONDS", help="Game time of the moment, or `end` for the last decision.  [default: 1]")
@click.option("--decision", type=click.IntRange(0), metavar="N", help="The moment by its decision's number, from 0.")
@click.option("--last", type=click.IntRange(1), metavar="N", help="List N decisions up to --at, by default the end.")
@click.option("--try", "trial", metavar="ACTION[:MS]", help="Show what this action would do there, once or for MS.")
@click.option("--eval", "expression", metavar="EXPRESSION", help="Show the value of this JavaScript in the page.")
@click.option(
    "--out", "page", type=click.Path(dir_okay=False), metavar="FILE", help="Write the .html page, or a .png, here."
)
@click.option("--open", "opening", is_flag=True, help="Open the page in your browser.")
@browser_options
@json_option
def command(
    plan: Plan,
    seed: int,
    at: str | None,
    decision: int | None,
    last: int | None,
    trial: str | None,
    expression: str | None,
    page: str | None,
    opening: bool,
    options: Options,
    out: Output,
) -> None:
    """Debug one decision in GAME: a screenshot with bounding boxes, the raw input, the state and the rule that fired.

    A game with no policy is played at random.
    """
    check_seeds([seed])
    path = Path(os.path.expanduser(page)) if page else settings.home() / "inspections" / f"{plan.game.id}.html"  # noqa: PTH111
    if path.suffix.lower() not in (".html", ".htm", ".png"):
        raise InputError(f"--out takes the name of an .html or a .png file, not {page!r:.100}.")
    is_picture = path.suffix.lower() == ".png"
    mark = (f"tEXt{MARK}" if is_picture else f'name="{MARK}"').encode()
    if page and os.path.exists(path) and mark not in path.read_bytes():  # noqa: PTH110
        raise InputError(f"{path} is there already, and ibgamer did not write it. Give --out another name.")
    wanted = _decision(plan, "end" if last and at is None and decision is None else at, decision)
    action = trial and _trial(plan, trial)
    with Pool(options) as pool, out.bar(f"Playing {plan.game.id}", None):
        found = inspect(pool, plan, seed, wanted, last or 0, expression)
        tried = what_if(Runner(pool, plan), seed, found.step.timestep.index, *action) if action else None
    write_atomic(path, found.to_png() if is_picture else found.to_html())
    _report(out, found)
    if tried:
        out.say(f"With {tried.action} there, and no further input:\n{tried.describe()}")
        out.say(f"Played on from there, it is {describe_episode(tried.episode)}.")
    out.say(f"Wrote {path}")
    out.result(found.to_json() | {"page": str(path)} | ({"tried": tried.to_json()} if tried else {}))
    if opening:
        click.launch(str(path))


def _decision(plan: Plan, at: str | None, decision: int | None) -> int | None:
    if decision is not None:
        if at is not None:
            raise InputError("--at and --decision both name the moment. Leave one out.")
        return decision
    if at is None:
        return decision_at(plan, min(1, plan.seconds))
    if at.lower() == "end":
        return None
    try:
        return decision_at(plan, float(at.removesuffix("s")))
    except ValueError:
        raise InputError(f"--at takes game seconds, such as 12.5, or `end`, not {at!r:.40}.") from None


def _trial(plan: Plan, text: str) -> tuple[str, float]:
    timed = text not in plan.game.actions and re.fullmatch(r"(.+):([0-9]{1,9})(?:ms)?", text)
    action, ms = (timed[1], int(timed[2])) if timed else (text, 0)
    check_trial(plan, action, ms)
    return action, ms


def _report(out: Output, found: Inspection) -> None:
    timestep, rule = found.step.timestep, found.rule
    if found.trace:
        out.say(found.table)
    out.say(
        f"{who_played(found.plan)}: seed {found.seed}, decision {timestep.index} at {timestep.game_ms / 1000:.2f} s, "
        f"score {number(timestep.score)}, {len(found.boxes)} objects boxed."
    )
    if found.plan.policy:
        out.say(f"state: {shortened(json.dumps(timestep.state, ensure_ascii=False), 600)}")
    why = f", by rule {rule['number']}: {rule.get('when', 'always')}" if rule else ""
    out.say(f"action: {found.action}{why}")
    if found.ending:
        out.say(f"That is the last decision of {describe_episode(found.ending)}.")
    for name, value in found.values.items():
        label = "value" if name == "value" else "value after the end"
        out.say(f"{label}: {json.dumps(value, ensure_ascii=False)}")
