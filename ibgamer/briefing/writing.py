"""Fills prompts/brief.md with evidence. All that a page or an earlier reply wrote goes through its `fenced` filter."""

import base64
import json
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources

import jinja2

from ibgamer.briefing.actions import describe_actions
from ibgamer.briefing.catalogue import describe_raw, field_lines, first_episode, sample_of
from ibgamer.briefing.evidence import Evidence
from ibgamer.briefing.failures import Failure, describe_decision
from ibgamer.briefing.kinds import finding_lines, kind_lines
from ibgamer.errors import InputError
from ibgamer.formats import dump_yaml
from ibgamer.library.game import Action, Read
from ibgamer.llm import Prompt, estimate_tokens
from ibgamer.runtime import Raw
from ibgamer.survey.values import compact, number

MAX_NOTE = 4000
MAX_ATTEMPTS = 5
MIN_CONTEXT = 3000
_REPLY_ROOM = 16_000
_LEAST_ROOM = 150
_CLIPS = 16
_SAMPLE_RAW = 8000
_FAILURE_RAW = 3000
_STATES_MS = (1000, 700, 500, 350, 250, 170, 100, 67, 33)


@dataclass(frozen=True)
class Attempt:
    """An earlier candidate, and why it lost."""

    summary: str
    diff: str
    outcome: str


@dataclass(frozen=True)
class Brief:
    """What a coder is shown. `files` are the same for a folder, with the parent's policy and whole raw samples."""

    prompt: Prompt
    files: dict[str, bytes]


def check_note(note: str) -> None:
    if len(note) > MAX_NOTE:
        raise InputError(f"The note has {len(note):,} characters, and the limit is {MAX_NOTE:,}. Shorten it.")


def check_context(context: int | None) -> None:
    if context is not None and context < MIN_CONTEXT:
        raise InputError(f"--context is the model's window, of {MIN_CONTEXT:,} tokens or more, not {context:,}.")


def prompt_room(context: int) -> int:
    """The tokens that a prompt may take of a model's context. The rest is for the reply."""
    return context - min(context // 3, _REPLY_ROOM)


def write_brief(
    evidence: Evidence, note: str = "", attempts: Sequence[Attempt] = (), context: int | None = None
) -> Brief:
    """The whole brief, or the short one if that is too long for a model with this `context`."""
    values, files = _values(evidence, note, attempts), {"samples.json": _samples(evidence)}
    if policy := evidence.plan.policy:
        files |= {"extractor.js": policy.extractor.encode(), "rules.yaml": str(values["rules"]).encode()}
    prompt = Prompt(render("system"), render("brief", **values), tuple(evidence.images.values()))
    if context and estimate_tokens(prompt) > prompt_room(context):
        prompt = short_brief(evidence, prompt_room(context), note, attempts)
    page = f"{prompt.system}\n\n{prompt.text}\n\n{render('folder')}\n"
    return Brief(prompt, {"brief.md": page.encode(), **evidence.images, **files})


def short_brief(evidence: Evidence, tokens: int, note: str = "", attempts: Sequence[Attempt] = ()) -> Prompt:
    """A brief with the contract in short and no images, whose evidence is cut to fit in `tokens`."""
    values, system = _values(evidence, note, attempts), render("short_system")
    return fitted(lambda room: Prompt(system, render("short_brief", room=room, **values)), tokens, 4 * tokens)


def fitted(write: Callable[[int], Prompt], tokens: int, most: int) -> Prompt:
    """The prompt for the largest length up to `most` that fits in `tokens`, or else for a very small one."""
    while estimate_tokens(prompt := write(most)) > tokens and most > _LEAST_ROOM:
        most = most * 5 // 6
    return prompt


def _values(evidence: Evidence, note: str, attempts: Sequence[Attempt]) -> dict[str, object]:
    check_note(note)
    plan, survey, game = evidence.plan, evidence.survey, evidence.plan.game.definition
    perception = "read" if isinstance(game.perception, Read) else game.perception
    raw_format = resources.files("ibgamer.library").joinpath("raw_formats", f"{perception}.md").read_text("utf-8")
    sample, rules = sample_of(survey), ""
    if policy := plan.policy or (evidence.draft and evidence.draft.policy):
        rules = dump_yaml(policy.rules.model_dump(mode="json", exclude_none=True, exclude={"extractor"}))
    return dict(  # noqa: C408
        evidence=evidence,
        plan=plan,
        game=game,
        perception=perception,
        actions="\n".join(f"{name}: {_inputs(action)}" for name, action in game.actions.items()),
        raw_format=re.sub(r"\A#.*\n", "", raw_format).strip(),
        catalogue=field_lines(survey) if perception == "read" else kind_lines(survey.known) if survey.known else [],
        findings=finding_lines(survey.known) if survey.known else [],
        sample=sample and describe_raw(sample.raw, perception, _SAMPLE_RAW),
        effects=describe_actions(game, survey.known, survey.actions),
        rules=rules,
        failures=[_failure(evidence, failure, perception) for failure in evidence.failures if failure.screenshots],
        attempts=attempts[-MAX_ATTEMPTS:],
        note=note.strip().encode(errors="replace").decode(),
    )


def repair_prompt(prompt: Prompt, reply: str, error: str) -> Prompt:
    """The same brief, followed by the reply that did not work and its exact error."""
    return replace(prompt, text=f"{prompt.text}\n\n{render('repair', reply=reply, error=error)}")


def render(name: str, **values: object) -> str:
    """A file of prompts/, filled in."""
    return _prompts().get_template(f"{name}.md").render(values).strip()


@cache
def _prompts() -> jinja2.Environment:
    prompts = jinja2.Environment(loader=jinja2.PackageLoader("ibgamer.briefing", "prompts"), trim_blocks=True)
    prompts.filters |= {"clipped": _clipped, "fenced": _fenced, "number": number}
    return prompts


def _clipped(text: str, limit: int) -> str:
    """About `limit` characters at most, ending with a whole line where one ends near there."""
    if len(text) <= limit:
        return text
    end = text.rfind("\n", limit * 3 // 4, limit)
    end = limit if end < 0 else end
    return f"{text[:end]}\n[cut: {len(text) - end:,} more characters]"


def _fenced(text: str, limit: int, language: str = "text") -> str:
    """A block that its content cannot close, since the fence is longer than any run of backticks inside."""
    text = "".join(char if char.isprintable() or char in "\n\t" else " " for char in _clipped(text, limit))
    text = re.sub("`{20,}", "`" * 20, text)
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def _samples(evidence: Evidence) -> bytes:
    plan, watched = evidence.plan, first_episode(evidence.survey)

    def call(raw: Raw, now_ms: float) -> dict[str, object]:
        params = plan.policy.params if plan.policy else {}
        info = {"nowMs": now_ms, "tickMs": evidence.tick_ms, "lagMs": 0, "params": params}
        value = raw.value if raw.data is None else raw.value | {"data": base64.b64encode(raw.data).decode()}
        return {"raw": value, "info": info | {"action": plan.game.actions[0], "pending": []}}

    clips = [
        [call(each.raw, each.timestep.game_ms), call(each.next_raw, each.timestep.game_ms + evidence.tick_ms)]
        for each in watched[:: math.ceil(len(watched) / _CLIPS) or 1]
    ]
    return json.dumps({"format": 1, "clips": clips}).encode()


def _inputs(action: Action) -> str:
    return action.describe() + ", aim it with `at`" * action.aim or "no input; lets go of all that is held"


def _failure(evidence: Evidence, failure: Failure, perception: str) -> tuple[Failure, str, str, str]:
    """The failure, its last states, and the time and text of the raw input where it could have been saved."""
    episode, turn = failure.typical, failure.intervention.index if failure.intervention else None

    def ms(index: int) -> str:
        return f"{(index - episode.decisions) * evidence.tick_ms:.0f}"

    indices = {max(0, episode.decisions - max(1, round(before / evidence.tick_ms))) for before in _STATES_MS}
    lines = []
    for index in sorted(indices if turn is None else indices | {turn}):
        state = compact(episode.steps[index].timestep.state, 12)[: 1500 if index == turn else 520]
        decision = describe_decision(episode.steps[index], evidence.plan.game.actions)
        lines.append(f"{ms(index)} ms{' (RESCUE POINT)' if index == turn else ''}: {state} -> {decision}")
    raws = {timestep.index: timestep.raw for timestep, _ in failure.screenshots if timestep.raw}
    index = max(raws, default=0) if turn is None else turn
    raw = describe_raw(raws[index], perception, _FAILURE_RAW) if index in raws and perception != "pixels" else ""
    return failure, "\n".join(lines), ms(index), raw
