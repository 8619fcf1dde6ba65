"""ibgamer brief"""

import shlex
from dataclasses import asdict
from pathlib import Path

import click

from ibgamer.briefing import gather, write_brief
from ibgamer.briefing.folder import SavedBrief, check_folder, save_brief
from ibgamer.briefing.writing import check_context, check_note
from ibgamer.cli.options import browser_options, game_argument, lag_option, seconds_option
from ibgamer.cli.output import Output, json_option
from ibgamer.cli.submit import context_option, from_option
from ibgamer.library.game import Game
from ibgamer.llm import estimate_tokens
from ibgamer.runtime import Lag, Options, Pool, make_plan
from ibgamer.training.evaluator import PRACTICE
from ibgamer.training.options import Start, parent_of


@click.command("brief")
@game_argument
@from_option
@click.option("--out", "folder", type=Path, metavar="DIR", help="Write it here, with its images and files to edit.")
@click.option("--note", default="", help="Your own instructions, added to the prompt.")
@context_option
@seconds_option
@lag_option
@browser_options
@json_option
def command(
    game: Game,
    start: Start,
    folder: Path | None,
    note: str,
    context: int | None,
    seconds: float | None,
    lag: Lag,
    options: Options,
    out: Output,
) -> None:
    """Show the prompt from which an LLM writes a policy for GAME, for a person or a coding agent to work from."""
    check_note(note)
    check_context(context)
    parent = parent_of(game, start)
    plan = make_plan(game, "random", seconds=seconds, lag=lag)
    if parent:
        plan = plan.with_policy(parent.policy, parent.number)
    if folder:
        check_folder(folder := folder.expanduser())
    with Pool(options) as pool, out.bar("starting", None) as bar:
        brief = write_brief(gather(pool, plan, PRACTICE, bar.update), note, context=context)

    files = [shlex.quote(str((folder or Path()) / name)) for name in ("extractor.js", "rules.yaml")]
    flags = {"--from": start, "--lag": lag or None, "--seconds": seconds and f"{seconds:g}"}
    words = [f"{flag} {value}" for flag, value in flags.items() if value is not None]
    words += ["--offline"] * click.get_current_context().params["offline"]
    words += [f"--mirror {shlex.quote(each)}" for each in click.get_current_context().params["mirror"]]
    submit = " ".join([f"ibgamer submit {game.reference} --extractor {files[0]} --rules {files[1]}", *words])
    text, saved = f"{brief.prompt.system}\n\n{brief.prompt.text}", SavedBrief([], {})
    if folder:
        saved = save_brief(brief.files, folder)
        out.say(f"Wrote {', '.join(saved.written)} in {folder}.")
        for name, other in saved.beside.items():
            out.say(f"Your {name} was left as it is. The brief's is {other}.")
        out.say(f"Read brief.md, {'edit' if parent else 'write'} extractor.js and rules.yaml, then run:\n  {submit}")
    else:
        if not out.as_json:
            out.say(text)
        out.note(f"\nFor the images and raw samples, add --out DIR. With a policy written, run:\n  {submit}")
    document = {"game": game.id, "version": plan.version, "text": text, "tokens": estimate_tokens(brief.prompt)}
    out.result(document | asdict(saved) | {"submit": submit})
