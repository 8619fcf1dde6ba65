"""Has a coder read the page's scripts, and write `read`, `score`, `over` and `start`."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import jinja2

from ibgamer.adding.draft import GameDraft
from ibgamer.adding.guessing import guess_definition, without_file_name
from ibgamer.adding.verifying import verify
from ibgamer.browser.response import Response
from ibgamer.errors import GameError, InputError
from ibgamer.formats import Model, dump_yaml, parse_yaml
from ibgamer.library.game import Expression, StartStep
from ibgamer.llm import Client, ModelError, Prompt, Reply, code_blocks, estimate_tokens
from ibgamer.runtime import Pool

MAX_CHARACTERS = 150_000
MAX_REPLY_TOKENS = 16_000
MAX_ATTEMPTS = 3

_PROMPTS = Path(__file__).with_name("prompts")
_MAX_QUOTED = 6000
_LIBRARY = re.compile(r"\b(phaser|pixi|three|cocos2d|jquery|modernizr|bootstrap|howler|lodash|react)\b[^/]*\.m?js$")


class _Entries(Model):
    read: Expression | None = None
    score: Expression | None = None
    over: Expression | None = None
    start: tuple[StartStep, ...] | None = None


def ask_coder(
    pool: Pool, draft: GameDraft, client: Client, on_note: Callable[[str], None] = lambda _: None
) -> GameDraft:
    """`draft` with the coder's entries if they pass, and otherwise with a doubt that says why not."""
    scripts, omitted = _scripts(pool, draft)
    template = jinja2.Template((_PROMPTS / "page.md").read_text("utf-8"), trim_blocks=True)
    facts = {"guesses": dump_yaml(dict(draft.entries)), "given": draft.given, "scripts": scripts}
    facts |= {"texts": json.dumps(draft.texts)[:_MAX_QUOTED], "omitted": omitted and json.dumps(omitted)[:_MAX_QUOTED]}
    failure = said = ""
    cap = client.cap_for(MAX_REPLY_TOKENS)
    for attempt in range(MAX_ATTEMPTS):
        text = template.render(**facts, failure=failure, reply=said[-_MAX_QUOTED:])
        prompt = Prompt((_PROMPTS / "system.md").read_text("utf-8"), text, (draft.screenshot,))
        if not attempt:
            on_note(
                f"Sending {len(scripts)} of its files to {client.name}: about {estimate_tokens(prompt):,} tokens "
                f"in and at most {cap:,} out, up to {MAX_ATTEMPTS} times."
            )
        try:
            reply = client.ask(prompt, cap)
        except ModelError as error:
            return draft.doubting("coder", f"The coder gave no reply, so the guesses stand. {error}")
        on_note(f"It used {reply.input_tokens:,} tokens in and {reply.output_tokens:,} out.")
        try:
            return _accepted(pool, draft, _entries(reply, draft), client.name)
        except (InputError, GameError) as error:
            failure, said = str(without_file_name(draft, error)), reply.text
            on_note(f"Its reply was refused. {failure}")
    return draft.doubting("coder", f"No reply of the coder passed, so the guesses stand. The last: {failure}")


def _entries(reply: Reply, draft: GameDraft) -> dict[str, Any]:
    block = code_blocks(reply.text).yaml
    if not block:
        raise InputError("It has no yaml code block." if reply.ended == "complete" else f"It was {reply.ended}.")
    entries = parse_yaml(block, _Entries, "Its block").model_dump(mode="json", exclude_defaults=True)
    if "read" in entries:
        entries["perception"] = {"read": entries.pop("read")}
    return {key: value for key, value in entries.items() if key not in draft.given}


def _accepted(pool: Pool, draft: GameDraft, entries: dict[str, Any], coder: str) -> GameDraft:
    reason = f"Written by the model {coder}. The game played the same with and without its expressions."
    if entries.get("start", draft.entries["start"]) != draft.entries["start"]:
        # Keys that did nothing in a menu may work after the new start.
        given = {key: draft.entries[key] for key in draft.given}
        draft = guess_definition(pool, draft.location, given | {"start": entries["start"]})
    written = draft.giving(entries, reason)
    verify(pool, written, list(entries), draft.entries["perception"])
    return written


def _scripts(pool: Pool, draft: GameDraft) -> tuple[list[str], list[str]]:
    """The page and its scripts as far as they fit, readable and small ones first, and the names of the rest."""
    site = pool.site(draft.game)
    texts = {}
    for url in draft.scripts:
        answer, name = site.respond(url), urlsplit(url).path
        if isinstance(answer, Response) and re.search("javascript|html", str(answer.headers).lower()):
            texts[name] = answer.body.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
    own = [name for name in texts if not _LIBRARY.search(name.lower())]
    scripts, room = {}, MAX_CHARACTERS
    for name in sorted(own, key=lambda name: (".min." in name, len(texts[name]))):
        if room > 0:
            cut = {"cut_short": True} if len(texts[name]) > room else {}
            scripts[name] = json.dumps({"file": name, **cut, "text": texts[name][:room]}, ensure_ascii=False)
            room -= len(texts[name])
    return [scripts[name] for name in texts if name in scripts], [name for name in texts if name not in scripts]
