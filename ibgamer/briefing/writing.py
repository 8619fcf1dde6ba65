"""Turns evidence into a prompt of bounded size."""

import base64
import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib import resources

from ibgamer.briefing.evidence import Evidence
from ibgamer.briefing.failures import Failure, decided
from ibgamer.briefing.pictures import opened, sheet
from ibgamer.briefing.survey import SAMPLE_SIZE
from ibgamer.briefing.text import clipped, compact, fenced, number, template
from ibgamer.briefing.things import listing
from ibgamer.errors import InputError
from ibgamer.formats import dump_yaml
from ibgamer.library.game import Action, Read
from ibgamer.llm import Prompt
from ibgamer.policy import Policy
from ibgamer.runtime import Raw

MAX_NOTE = 4000
MAX_ATTEMPTS = 5
_CLIPS = 16
_FAILURE_RAW = 3000
_WHOLE = 1 << 20
_STATES_MS = (1000, 700, 500, 350, 250, 170, 100, 67, 33)


@dataclass(frozen=True)
class Attempt:
    """An earlier candidate, and why it lost."""

    summary: str
    diff: str
    outcome: str


@dataclass(frozen=True)
class Brief:
    """`files` are the same brief for a folder, by name, with the parent's policy and whole raw samples."""

    prompt: Prompt
    files: dict[str, bytes]


def check_note(note: str) -> None:
    if len(note) > MAX_NOTE:
        raise InputError(f"The note has {len(note):,} characters, and the limit is {MAX_NOTE:,}. Shorten it.")


def write_brief(evidence: Evidence, note: str = "", attempts: Sequence[Attempt] = ()) -> Brief:
    check_note(note)
    parent, images = evidence.plan.policy, dict(evidence.survey.images)
    files = {"samples.json": _samples(evidence)}
    sections = [_game(evidence), _raw(evidence)]
    if parent:
        files |= {"extractor.js": parent.extractor.encode(), "rules.yaml": _rules_text(parent).encode()}
        code = fenced(parent.extractor, _WHOLE, "javascript"), fenced(_rules_text(parent), _WHOLE, "yaml")
        sections.append(template("parent", extractor=code[0], rules=code[1]))
    scores = " ".join(map(number, sorted(evidence.played.scores)))
    sections.append(template("results", summary=fenced(f"{evidence.summary()}\nAll scores: {scores}", 5000)))
    for count, failure in enumerate((failure for failure in evidence.failures if failure.film), 1):
        images[name := f"failure-{count}.png"] = _filmstrip(failure, evidence.tick_ms)
        sections.append(_failure(evidence, failure, name))
    if attempts:
        sections.append(template("attempts", attempts="\n\n".join(map(_attempt, attempts[-MAX_ATTEMPTS:]))))
    if note.strip():
        sections.append(template("note", note=note.strip().encode(errors="replace").decode()))
    sections.append(template("improve" if parent else "draft", images=", ".join(images) or "none"))
    prompt = Prompt(template("system"), "\n\n".join(sections), tuple(images.values()))
    page = f"{prompt.system}\n\n{prompt.text}\n\n{template('folder')}\n"
    return Brief(prompt, {"brief.md": page.encode(), **images, **files})


def repair_prompt(prompt: Prompt, reply: str, error: str) -> Prompt:
    """The same brief, followed by the reply that did not work and its exact error."""
    repair = template("repair", reply=fenced(reply, 60_000), error=fenced(error, 4000))
    return replace(prompt, text=f"{prompt.text}\n\n{repair}")


def _game(evidence: Evidence) -> str:
    plan, definition = evidence.plan, evidence.plan.game.definition
    actions = "\n".join(f"{name}: {_inputs(action)}" for name, action in definition.actions.items())
    return template(
        "game",
        about=fenced(f"{definition.name}\n{definition.goal or 'No goal is given. Score as much as you can.'}", 4300),
        actions=fenced(actions, 12_000),
        tick=number(evidence.tick_ms),
        frames=plan.tick_frames,
        seconds=number(plan.seconds),
        viewport="{} by {}".format(*definition.viewport),
        lag=template("lag", lag=plan.lag) if plan.lag else "Inputs land at once: `info.lagMs` is 0.",
    )


def _raw(evidence: Evidence) -> str:
    survey, perception = evidence.survey, evidence.plan.game.definition.perception
    name = "read" if isinstance(perception, Read) else perception
    page = resources.files("ibgamer.library").joinpath("raw_formats", f"{name}.md")
    return template(
        "raw",
        format=re.sub(r"\A#.*\n", "", page.read_text("utf-8")).strip(),
        glimpses=survey.glimpses,
        legend=template("fields" if name == "read" else "things"),
        catalogue=fenced("\n".join(survey.catalogue), 13_000),
        sample=fenced(survey.sample, 13_000 if name == "pixels" else SAMPLE_SIZE),
        tick=number(evidence.tick_ms),
        tracked="" if name == "read" else template("tracked"),
        pokes=fenced("\n".join(clipped(poke, 16_000 // len(survey.pokes) + 400) for poke in survey.pokes), 16_000),
    )


def _samples(evidence: Evidence) -> bytes:
    plan, watched = evidence.plan, evidence.survey.watched

    def call(raw: Raw, now_ms: float) -> dict[str, object]:
        params = plan.policy.params if plan.policy else {}
        info = {"nowMs": now_ms, "tickMs": evidence.tick_ms, "lagMs": 0, "params": params}
        value = raw.value if raw.data is None else raw.value | {"data": base64.b64encode(raw.data).decode()}
        return {"raw": value, "info": info | {"action": plan.game.actions[0], "pending": []}}

    clips = [
        [call(glimpse.raw, glimpse.timestep.game_ms), call(glimpse.then, glimpse.timestep.game_ms + evidence.tick_ms)]
        for glimpse in watched[:: math.ceil(len(watched) / _CLIPS) or 1]
    ]
    return json.dumps({"format": 1, "clips": clips}).encode()


def _inputs(action: Action) -> str:
    verbs = {
        "hold": "holds",
        "press": "presses",
        "click": "clicks at",
        "pointer": "holds the button at",
        "move": "points at",
    }
    parts = [f"{verb} {compact(list(value))}" for key, verb in verbs.items() if (value := getattr(action, key))]
    return ", ".join(parts + ["aim it with `at`"] * action.aim) or "no input; lets go of all that is held"


def _rules_text(policy: Policy) -> str:
    return dump_yaml(policy.rules.model_dump(mode="json", exclude_none=True, exclude={"extractor"}))


def _failure(evidence: Evidence, failure: Failure, image: str) -> str:
    episode, rescue = failure.typical, failure.hindsight and failure.hindsight.rescue
    indices = {max(0, episode.decisions - max(1, round(ms / evidence.tick_ms))) for ms in _STATES_MS}
    lines = []
    for index in sorted(indices | ({rescue.index} if rescue else set())):
        step, turning = episode.steps[index], rescue and index == rescue.index
        state = compact(step.timestep.state, 12)[: 1500 if turning else 520]
        before = f"{(index - episode.decisions) * evidence.tick_ms:.0f} ms{' (RESCUE POINT)' if turning else ''}"
        lines.append(f"{before}: {state} -> {decided(step, evidence.plan.game.actions)}")
    values = {"kind": failure.kind, "lesson": evidence.lesson(failure), "image": image}
    told = template("failure", **values, states=fenced("\n".join(lines), 7000))
    raws = {shot.timestep.index: shot.timestep.raw for shot in failure.film if shot.timestep.raw}
    index = rescue.index if rescue else max(raws, default=0)
    if index not in raws or raws[index].data is not None:
        return told
    is_read = isinstance(evidence.plan.game.definition.perception, Read)
    raw = fenced(compact(raws[index].value) if is_read else listing(raws[index], _FAILURE_RAW), _FAILURE_RAW)
    return f"{told}\n\nThe raw input at {(index - episode.decisions) * evidence.tick_ms:.0f} ms:\n\n{raw}"


def _filmstrip(failure: Failure, tick_ms: float) -> bytes:
    end = failure.typical.decisions
    return sheet([(f"{(shot.timestep.index - end) * tick_ms:.0f} ms", opened(shot.png)) for shot in failure.film])


def _attempt(attempt: Attempt) -> str:
    told = fenced(f"Change: {attempt.summary:.400}\nOutcome: {attempt.outcome}", 1200)
    return f"{told}\n{fenced(attempt.diff, 1800, 'diff')}" if attempt.diff.strip() else told
