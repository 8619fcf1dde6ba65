"""ibgamer agent"""

import contextlib
import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ibgamer.agent.engine import caption_client, load_engine
from ibgamer.agent.moves import Move
from ibgamer.agent.opening import Target, open_screen
from ibgamer.agent.pictures import PictureOptions
from ibgamer.agent.results import STOP_REASONS, AgentRun, AgentTurn
from ibgamer.agent.running import run_agent
from ibgamer.agent.settings import MAX_STEPS, AgentSettings
from ibgamer.cli.options import Decorator, browser_options, bundle, seconds_option
from ibgamer.cli.output import Output, json_option, number, printable
from ibgamer.errors import IbgamerError, InputError
from ibgamer.formats import dump_yaml, parse_yaml
from ibgamer.llm.prompt_file import ModelChoice
from ibgamer.runtime import Options, Pool


def _target(game: str, gym_arg: tuple[str, ...], viewport: str | None, **given: Any) -> Target:
    overrides = {key: text for key in ("score", "over", "won") if (text := given.pop(key))}
    if viewport:
        overrides["viewport"] = re.split("[x,]", viewport.lower())
    return Target(game, overrides=overrides, gym_arguments=dict(map(_gym_argument, gym_arg)), **given)


def _gym_argument(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not name or not equals:
        raise InputError(f"--gym-arg is NAME=VALUE, such as difficulty=1, not {text!r:.60}.")
    with contextlib.suppress(ValueError):
        return name, json.loads(value)
    return name, value


def _picture_options(crop: str | None, **given: Any) -> PictureOptions:
    if crop and crop.count(",") != 3:
        raise InputError(f"--crop is left,top,right,bottom in fractions, such as 0,0.2,1,1, not {crop!r:.40}.")
    given |= {"crop": [edge.strip() for edge in crop.split(",")]} if crop else {}
    return parse_yaml(dump_yaml(given), PictureOptions, "the command line")


def _caption(caption_engine: str | None, caption_model: str | None, caption_base_url: str | None) -> ModelChoice:
    return ModelChoice(caption_engine, caption_model, None, caption_base_url)


def _expression(name: str, gives: str) -> Decorator:
    return click.option(f"--{name}", metavar="JS", help=f"A JavaScript expression for {gives}. No model sees it.")


@click.command("agent", context_settings={"show_default": True})
@bundle(
    "choice",
    ModelChoice,
    engine=click.option("--engine", metavar="NAME", help="anthropic, openai, or a copy of engines/agent.yaml."),
    model=click.option("--model", help="The language model's name."),
    effort=click.option("--effort", metavar="LEVEL", help="Reasoning effort: low, medium, high and so on."),
    base_url=click.option("--base-url", metavar="URL", help="Another API server, such as Ollama or llama.cpp."),
)
@bundle(
    "settings",
    AgentSettings,
    goal=click.option("--goal", help="What to do, in words.  [default: the game's]"),
    see=click.option(
        "--see",
        type=click.Choice(["screen", "state", "caption"], case_sensitive=False),
        default="screen",
        help="Screenshots, the policy's state as text, or a vision model's captions.",
    ),
    steps=click.option("--steps", type=click.IntRange(1, MAX_STEPS), default=AgentSettings.steps, help="Step limit."),
    tokens=click.option("--tokens", type=click.IntRange(1), default=AgentSettings.tokens, help="Token budget."),
    realtime=click.option("--realtime", is_flag=True, help="Keep the game running while the model replies."),
    native_tools=click.option("--tools/--no-tools", "native_tools", default=True, help="Use tool calling, or JSON."),
    folder=click.option("--out", "folder", type=Path, metavar="DIR", help="A new folder for the log and the report."),
)
@click.option("--confirm", is_flag=True, help="Ask before each move.")
@bundle(
    "picture_options",
    _picture_options,
    crop=click.option("--crop", metavar="L,T,R,B", help="Crop the screenshot, in fractions of the screen."),
    size=click.option("--size", type=int, metavar="PIXELS", help="Screenshot's longer side.  [default: up to 768]"),
    contrast=click.option("--contrast", type=float, default=1.0, help="2 doubles the screenshot's contrast."),
)
@bundle(
    "caption",
    _caption,
    caption_engine=click.option("--caption-engine", metavar="NAME", help="For --see caption: as --engine."),
    caption_model=click.option("--caption-model", metavar="TEXT", help="For --see caption: the vision model."),
    caption_base_url=click.option("--caption-base-url", metavar="URL", help="For --see caption: its server."),
)
@bundle(
    "target",
    _target,
    game=click.argument("game", metavar="GAME|URL|gym:ENV_ID"),
    seed=click.option("--seed", type=int, default=Target.seed, help="The game's random seed."),
    seconds=seconds_option,
    version=click.option("--version", type=int, help="For --see state: whose extractor.  [default: the active one]"),
    viewport=click.option("--viewport", metavar="WxH", help="Viewport size.  [default: the game's, or 800x600]"),
    score=_expression("score", "the score"),
    over=_expression("over", "game over"),
    won=_expression("won", "a win"),
    gym_arg=click.option("--gym-arg", multiple=True, metavar="NAME=VALUE", help="An argument of gymnasium.make."),
)
@browser_options
@json_option
def command(
    choice: ModelChoice,
    settings: AgentSettings,
    confirm: bool,
    picture_options: PictureOptions,
    caption: ModelChoice,
    target: Target,
    options: Options,
    out: Output,
) -> None:
    """Let a language model play a game, a web page or a Gymnasium environment, from screenshots or text.

    Use it only on pages that you may automate.

    \b
    ibgamer agent platformer --engine anthropic
    ibgamer agent https://example.org/game/ --goal "Reach level 2" --engine openai
    """
    if caption != ModelChoice() and settings.see != "caption":
        raise InputError("The --caption options are for --see caption. Add that, or leave them out.")
    engine = load_engine(choice)
    captioner = caption_client(engine, caption) if caption != ModelChoice() else None
    settings = replace(settings, picture_options=picture_options, captioner=captioner)
    with Pool(options) as pool, open_screen(pool, replace(target, state=settings.see == "state")) as screen:
        run = run_agent(screen, engine, settings, lambda turn: _show_turn(out, turn), _approve if confirm else None)
    _show_run(out, run)
    out.result(run.to_json())
    if run.error:
        raise IbgamerError(run.error)
    if run.ended == "stopped":
        raise click.Abort


def _approve(move: Move, why: str) -> bool:
    question, answers = printable(f"{move.label}  {why}\nMake this move?"), click.Choice(["y", "n", "q"], False)
    try:
        answer = click.prompt(question, type=answers, err=True)
    except click.Abort:
        answer = "q"
    if answer == "q":
        raise KeyboardInterrupt
    return bool(answer == "y")


def _show_turn(out: Output, turn: AgentTurn) -> None:
    move = turn.inputs.move + (" (forced)" if turn.inputs.by == "forced" else "")
    said = turn.reply.problem or turn.reply.why
    line = f"{turn.step:>3} {turn.game.game_ms / 1000:6.2f} s {turn.tokens.total:>8,} tokens  {move}  {said}"
    out.note(line.rstrip(), "yellow" if turn.reply.problem else None)


def _show_run(out: Output, run: AgentRun) -> None:
    ended = STOP_REASONS[run.ended] + (", says the model," if run.on_models_word else "")
    score = "" if run.score is None else f", score {number(run.score)}"
    out.say(f"{run.game}, seed {run.seed}: {ended} after {run.steps} steps and {run.game_seconds:.1f} s{score}.")
    if run.milestones:
        marks = (f"{name} {'no' if ms is None else 'yes'}" for name, ms in run.milestones.items())
        out.say(f"Milestones: {', '.join(marks)}.")
    out.say(f"Unread replies: {run.unread}. Failed calls: {run.failed}. Forced moves: {run.forced}.")
    about = "about " if run.tokens.estimated else ""
    out.say(f"Tokens: {about}{run.tokens.total:,} ({run.tokens.input:,} in, {run.tokens.output:,} out), {run.model}.")
    out.say(f"Report: {run.report}")
    if run.ended == "tokens" and not run.steps:
        out.note("One call could already pass the limit. Raise --tokens.", "yellow")
