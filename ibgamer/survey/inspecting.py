"""One moment of a seed: the screen, the raw input, the state and the rule that fired."""

import base64
import io
import json
import math
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import jinja2
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from ibgamer.errors import GameError, InputError
from ibgamer.runtime.job import Job, Trace
from ibgamer.runtime.plan import FRAME_MS, Plan
from ibgamer.runtime.pool import Pool
from ibgamer.runtime.results import Episode, Step
from ibgamer.survey.boxes import boxed_screenshot, boxes
from ibgamer.survey.objects import GameObject
from ibgamer.survey.trace_table import trace_json, trace_table

# In each page and picture, so that a later one may replace it.
MARK = "ibgamer-format"
_TEMPLATE = Path(__file__).with_name("inspection.html")


@dataclass(frozen=True)
class Inspection:
    """One decision and what led to it. `ending` is the episode, if that decision was its last.

    `trace` is the decisions up to this one. `values` has an expression's `value`, and after an ending its `value_then`.
    """

    plan: Plan
    seed: int
    step: Step
    boxes: tuple[GameObject, ...]
    screenshot: bytes = field(repr=False)
    stripped: tuple[str, ...] = ()
    ending: Episode | None = None
    trace: tuple[Step, ...] = ()
    values: dict[str, Any] = field(default_factory=dict)

    @property
    def action(self) -> str:
        return self.plan.game.actions[self.step.decision.action]

    @property
    def rules(self) -> list[dict[str, Any]]:
        rules = self.plan.policy.rules.rules if self.plan.policy else ()
        return [{"number": at + 1, **rule.model_dump(mode="json", exclude_none=True)} for at, rule in enumerate(rules)]

    @property
    def rule(self) -> dict[str, Any] | None:
        index = self.step.decision.rule
        return None if index is None else self.rules[index]

    @property
    def table(self) -> str:
        return trace_table(self.plan, self.trace)

    def to_json(self) -> dict[str, Any]:
        timestep, raw = self.step.timestep, self.step.timestep.raw
        return {
            "game": self.plan.game.id,
            "version": self.plan.version,
            "seed": self.seed,
            "decision": timestep.index,
            "game_seconds": round(timestep.game_ms / 1000, 3),
            "score": timestep.score,
            "action": self.action,
            "at": self.step.decision.at,
            "rule": self.rule,
            "state": timestep.state,
            "stripped": list(self.stripped),
            "raw": raw and (raw.value | {"data": base64.b64encode(raw.data).decode()} if raw.data else raw.value),
            "boxes": [{key: getattr(box, key) for key in ("x", "y", "w", "h", "label")} for box in self.boxes],
            "then": self.ending and self.ending.ended,
            **({"trace": trace_json(self.plan, self.trace)} if self.trace else {}),
            **self.values,
        }

    def to_png(self) -> bytes:
        (marked := PngInfo()).add_text(MARK, "1")
        Image.open(io.BytesIO(self.screenshot)).save(png := io.BytesIO(), "PNG", pnginfo=marked)
        return png.getvalue()

    def to_html(self) -> bytes:
        raw = self.step.timestep.raw
        template = jinja2.Template(_TEMPLATE.read_text("utf-8"), autoescape=True, trim_blocks=True)
        page: str = template.render(
            it=self,
            picture=base64.b64encode(self.screenshot).decode(),
            state=_laid_out(self.step.timestep.state),
            raw=_laid_out(raw and raw.value),
            data=len(raw.data or b"") if raw else 0,
        )
        return page.encode(errors="replace")


def decision_at(plan: Plan, seconds: float) -> int:
    """The number of the last decision at or before this game time."""
    if not 0 <= seconds <= plan.seconds:
        raise InputError(
            f"An episode lasts {plan.seconds:g} s, so --at is from 0 to that, or `end`. --seconds raises it."
        )
    return math.floor(seconds * 1000 / FRAME_MS / plan.tick_frames + 0.02)


def inspect(
    pool: Pool, plan: Plan, seed: int, decision: int | None = None, last: int = 0, expression: str | None = None
) -> Inspection:
    """The moment before that decision, or before the last one if the episode has no such.

    It traces the `last` decisions up to there, and evaluates a page's `expression` there.
    """
    # An unpainted play is quick, and says where the episode ends. An engine is then not asked a second time.
    scout = pool.session(Job(plan, seed, Trace(every=1)))
    ended = scout.run(None if decision is None else decision + 1).ended
    episode = scout.result()
    if not episode.steps:
        raise GameError(f"{plan.game.id} ends before its first decision. Check `start` and `over` in {plan.game.file}.")
    forced = {step.timestep.index: step.decision for step in episode.steps}
    job, final = Job(plan, seed, forced=forced, paint=True), episode.steps[-1]
    session = pool.session(job, raws=True)
    step = Step(session.run(final.timestep.index), final.decision)
    found, picture = tuple(boxes(session)), boxed_screenshot(session)
    values = {} if expression is None else {"value": session.value_of(expression)}
    if expression is not None and ended:
        (session := pool.session(job)).run()  # A fresh page, since the expression may have changed the game.
        with suppress(InputError):  # What it reads may be gone by then.
            values["value_then"] = session.value_of(expression)
    trace = episode.steps[-last:] if last else ()
    return Inspection(plan, seed, step, found, picture, episode.stripped, episode if ended else None, trace, values)


def _laid_out(value: Any, indent: str = "") -> str:
    """JSON with a line for each object of a list."""
    line, inner = json.dumps(value, ensure_ascii=False), f"{indent}  "
    if len(line) > 60 and isinstance(value, dict):
        rows = (
            f"{inner}{json.dumps(key, ensure_ascii=False)}: {_laid_out(each, inner)}" for key, each in value.items()
        )
        return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
    if len(line) > 60 and isinstance(value, list) and isinstance(value[0], dict | list):
        return "[\n" + ",\n".join(inner + json.dumps(each, ensure_ascii=False) for each in value) + f"\n{indent}]"
    return line
