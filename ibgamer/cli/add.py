"""ibgamer add"""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ibgamer.adding import DEFAULT_MINUTES, Added, GameDraft, Limit, ask_coder, guess_definition, locate, save, showing
from ibgamer.adding.flags import ACTION_FORMS, STEP_FORMS, parse_actions, parse_size, parse_start
from ibgamer.adding.limit import SAVING
from ibgamer.adding.saving import entry_text
from ibgamer.adding.scoring import text_score, text_shown
from ibgamer.cli.options import browser_options, bundle
from ibgamer.cli.output import Output, json_option
from ibgamer.errors import InputError
from ibgamer.llm import SPECS, Client, connect
from ibgamer.runtime import Options, Pool
from ibgamer.survey.experiments import Input
from ibgamer.training.coders import choose_coder

_SHOWN = ("perception", "start", "actions", "score", "over")
_VERDICTS = {
    "ready": "Ready. What you did not give was shown by experiment.",
    "unsure": "Unsure. Edit the file, or add the page again with these flags:",
    "unplayable": "Unplayable.",
}
_VALUES = {"score": "in each random play", "over": "seconds into each random play"}


def _given(title: str | None, score_text: str | None, over_text: str | None, **flags: Any) -> dict[str, Any]:
    flags["name"] = title
    for key, text, make in (("score", score_text, text_score), ("over", over_text, text_shown)):
        if text is not None:
            if flags[key] is not None or not text.strip():
                raise InputError(f"Give either --{key} with an expression, or --{key}-text with words on the screen.")
            flags[key] = make(text)
    parsers = {"start": parse_start, "actions": parse_actions, "viewport": parse_size}
    given = {key: value for key, value in flags.items() if value not in (None, ())}
    return {key: parsers[key](value) if key in parsers else value for key, value in given.items()}


def _client(coder: str | None, model: str | None, effort: str | None, base_url: str | None) -> Client | None:
    """The coder that --coder names. A saved one is not used: the page's scripts are sent only on request."""
    if coder is None:
        if model or effort or base_url:
            raise InputError("--model, --effort and --base-url are for a coder. Add --coder, or leave them out.")
        return None
    chosen = choose_coder(coder, model, effort)
    return connect(coder, chosen["model"], chosen["effort"], base_url)


_entries = bundle(
    "given",
    _given,
    start=click.option("--start", multiple=True, metavar="STEP", help=f"{STEP_FORMS}, once for each step; or none."),
    actions=click.option(
        "--action", "actions", multiple=True, metavar="NAME=INPUT", help=f"{ACTION_FORMS}. Repeat it."
    ),
    goal=click.option("--goal", help="What the player should do, in plain words."),
    score=click.option("--score", metavar="EXPRESSION", help="JavaScript that gives the score."),
    score_text=click.option("--score-text", metavar="LABEL", help="Read the score beside this text on the screen."),
    over=click.option("--over", metavar="EXPRESSION", help="JavaScript that is true once the game has ended."),
    over_text=click.option("--over-text", metavar="WORDS", help="The game has ended when the screen shows this."),
    title=click.option("--name", "title", help="The game's name.  [default: the page's title]"),
    perception=click.option(
        "--perception", metavar="NAME", help="canvas2d, dom, pixels, phaser, pixi, cocos or three."
    ),
    input=click.option("--input", metavar="KIND", help="synthetic, or trusted for a page that ignores those events."),
    touch=click.option("--touch", is_flag=True, default=None, help="Give the page a touch screen in place of a mouse."),
    viewport=click.option("--viewport", metavar="WxH", help="The browser window's size in pixels."),
)
_coder = bundle(
    "client",
    _client,
    coder=click.option("--coder", help=f"Have an LLM read the page's scripts: {', '.join(SPECS)}."),
    model=click.option("--model", help="The coder's model."),
    effort=click.option("--effort", metavar="LEVEL", help="The model's reasoning effort: low, medium, high and so on."),
    base_url=click.option("--base-url", metavar="URL", help="The coder's API endpoint, such as a local server."),
)


@click.command("add")
@click.argument("target", metavar="URL|FOLDER|FILE")
@_entries
@click.option("--id", "game_id", help="Its id in your library.  [default: from its address]")
@click.option(
    "--out", "folder", type=click.Path(path_type=Path), metavar="DIR", help="Write there, not in the library."
)
@click.option("--force", is_flag=True, help="Replace an edited game.yaml, and keep a copy of it.")
@click.option(
    "--minutes",
    type=click.FloatRange(0.1, 600),
    default=DEFAULT_MINUTES,
    show_default=True,
    help="Answer within this time, not counting a coder's or your own.",
)
@_coder
@browser_options
@json_option
def command(
    target: str,
    given: dict[str, Any],
    game_id: str | None,
    folder: Path | None,
    force: bool,
    minutes: float,
    client: Client | None,
    options: Options,
    out: Output,
) -> None:
    """Open a page, detect its perception, start steps, controls, score and end, and write its game.yaml.

    What a flag gives is not guessed, and is kept when you add the page again. With --headed, you play it for a few
    seconds first, to show the start and the controls.
    """
    location, limit = locate(target, game_id, folder, force), Limit(minutes)
    with Pool(replace(options, headed=False)) as pool, out.bar("Starting the browser", None) as bar:

        def shown(draft: GameDraft) -> list[Input]:
            bar.update(f"Start the game in the window, and play it for {showing.SECONDS} s")
            with Pool(replace(options, workers=1)) as window:
                return showing.watch_user(window, draft)

        draft = guess_definition(pool, location, given, bar.update, limit, shown if options.headed else None)
        if client:
            bar.update(f"Asking {client.name}")
            draft = ask_coder(pool, draft, client, out.note)
        bar.update("Trying the definition")
        with pool.until(math.inf if client or options.headed else limit.at(SAVING)):
            added = save(pool, draft)
    _report(out, added)
    out.result(added.to_json())


def _report(out: Output, added: Added) -> None:
    draft, game = added.draft, added.reference
    pictures = ", ".join(path.name for path in added.screenshots.values())
    out.say(f"Wrote {draft.location.file}" + (f", and beside it {pictures}." if pictures else "."))
    if added.backup:
        out.say(f"The one that it replaces is now {added.backup.name}.")
    out.say("\n" + "\n".join(entry_text(key, draft.entries[key]) for key in _SHOWN if key in draft.entries))
    if written := [key for key in draft.given if key in draft.reasons]:
        out.say(f"\n{', '.join(written)}: {draft.reasons[written[0]]}")
    out.say(f"\n{_VERDICTS[draft.verdict]} {draft.cause}".rstrip())
    if draft.cause:
        return
    for key, doubt in draft.doubts.items():
        out.say(f"  {key}: {doubt}")
        for each in draft.candidates.get(key, ()):
            values = ", ".join("never" if value is None else f"{value:g}" for value in each.values)
            out.say(f"    - {each.value}" + (f"   ({_VALUES[key]}: {values})" if values else ""))
    commands = [f"inspect {game}", f"check {game}"]
    if "score" in draft.entries:
        commands += [f"play {game} --engine random", f"train {game}"]
    out.say("\nNext:\n" + "\n".join(f"  ibgamer {each}" for each in commands))
