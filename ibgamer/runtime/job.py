"""One episode to play, and the settings that tell the page about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ibgamer.browser.script import helpers_script
from ibgamer.engines import ModelEngine
from ibgamer.library.game import Action, Read, StartStep
from ibgamer.library.keys import Key, find_key, key_that_types
from ibgamer.policy import Decision, to_javascript
from ibgamer.runtime.plan import Plan


@dataclass(frozen=True)
class Trace:
    """What to keep of an episode: `every` nth decision (0 for none), only the `last` few, and their `raws`.

    Only the probe keeps `variables`."""

    every: int = 0
    last: int | None = None
    raws: bool = False
    micros: bool = False
    frames: bool = False
    variables: bool = False


@dataclass(frozen=True)
class Job:
    """One episode to play.

    `forced` decisions, by index, take the engine's place. Without `paint`, screenshots are not of the game.
    With `coverage`, which needs a plan that is `debugging`, the session can tell what code has run."""

    plan: Plan
    seed: int
    trace: Trace = Trace()
    forced: Mapping[int, Decision] = field(default_factory=dict)
    paint: bool = False
    coverage: bool = False


def to_choice(decision: Decision) -> list[Any]:
    """A decision as the page writes it."""
    choice = [decision.rule, decision.action, *(decision.at or (None, None))]
    return [*choice, decision.probabilities] if decision.probabilities else choice


def from_choice(choice: Sequence[Any] | None) -> Decision:
    if choice is None:
        return Decision(0)
    rule, action, x, y, *probabilities = choice
    return Decision(action, rule, None if x is None else (x, y), *map(tuple, probabilities))


def page_config(job: Job, skip: str = "all") -> dict[str, Any]:
    """The argument of `boot` in page/main.js. `skip` names the canvases that page/perception/paint.js may skip."""
    plan, definition, policy = job.plan, job.plan.game.definition, job.plan.policy
    perception = definition.perception
    return {
        **definition.model_dump(
            include={"frame", "resolution", "score", "over", "won", "waiting", "input", "touch", "viewport"}
        ),
        "bitmap_text": definition.bitmap_text,
        "watchesVariables": job.trace.variables,
        "perception": "read" if isinstance(perception, Read) else perception,
        "read": perception.read if isinstance(perception, Read) else None,
        "actions": [{"name": name, **page_action(action)} for name, action in definition.actions.items()],
        "start": [_step(step) for step in definition.start],
        "resume": [_step(step) for step in definition.resume],
        "policy": policy
        and {
            "extractor": policy.extractor,
            "helpers": helpers_script() if "helpers(" in policy.extractor else None,
            "params": policy.params,
            "rules": to_javascript(policy.rules, plan.game.actions),
            "model": plan.engine.page_model if plan.in_page and isinstance(plan.engine, ModelEngine) else None,
        },
        "seed": job.seed,
        "paint": job.paint or skip == "none",
        "skip": skip,
        "idleFrames": plan.idle_frames(job.seed),
        "tickFrames": plan.tick_frames,
        "frames": plan.frames,
        "lagMs": plan.lag.ms(job.seed),
        "trace": vars(job.trace),
    }


def page_action(action: Action) -> dict[str, Any]:
    """An action as page/input/actions.js takes it."""
    keys = {kind: [_key(find_key(name)) for name in getattr(action, kind)] for kind in ("hold", "press")}
    return action.model_dump(exclude={"aim"}, exclude_none=True) | keys


def _step(step: StartStep) -> dict[str, Any]:
    if step.type:
        keys = enumerate(map(key_that_types, step.type))
        return {"actions": [{"hold": [], "press": [_key(key)], "selectAll": at == 0} for at, key in keys]}
    if step.wait is not None or step.until or step.press == ():
        return {"wait": step.wait or 0, "until": step.until}
    return {"actions": [page_action(Action(**step.model_dump(exclude_none=True)))]}


def _key(key: Key) -> dict[str, Any]:
    return {("keyCode" if name == "key_code" else name): value for name, value in vars(key).items()}
