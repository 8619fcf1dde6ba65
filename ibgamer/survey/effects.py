"""What each action does: it is tapped and held, and compared with the idle action on the same seed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ibgamer.runtime import Lag
from ibgamer.runtime.plan import FRAME_MS
from ibgamer.survey.experiments import Experiment, Rollout, Runner, aimed
from ibgamer.survey.motion import displacements, track
from ibgamer.survey.objects import GameObject, objects_in

MAX_ACTIONS = 12
AIM = [0.25, 0.75]
_SPAN_MS = 1300
_SPAN_TICKS = range(6, 41)
_FIRST_TRY_MS = 300
_SECOND_TRY_MS = 3000


@dataclass(frozen=True)
class ActionRollouts:
    """Some actions tried from one game time, by name. The `baseline` is the idle action."""

    start_ms: float
    baseline: Rollout
    tapped: dict[str, Rollout]
    held: dict[str, Rollout]


@dataclass(frozen=True)
class Effect:
    """How a rollout's objects first differ from the baseline's, at decision `step`.

    `path` tracks the largest of them, and `others` are the kinds of the rest. `scrolling` has the kinds that move
    differently by the end, which is how a camera that follows the player shows.
    """

    step: int
    path: list[GameObject]
    is_tracked_from_start: bool
    others: list[str]
    scrolling: dict[str, tuple[float, float]]


def try_actions(runner: Runner, seed: int) -> list[ActionRollouts]:
    """Each action with no lag. Some games ignore input at first, so what did nothing is tried again later."""
    tick_ms = runner.plan.tick_frames * FRAME_MS
    runner = replace(runner, plan=replace(runner.plan.with_policy(None), tick=tick_ms, lag=Lag()))
    span = min(max(runner.ticks(_SPAN_MS), _SPAN_TICKS[0]), _SPAN_TICKS[-1])
    actions = runner.plan.game.definition.actions
    idle, *names = list(actions)[:MAX_ACTIONS]

    def experiment(name: str, start: int, ticks: int) -> Experiment:
        action, wait = aimed(actions[name].model_dump(exclude_defaults=True), AIM), actions[idle]
        return Experiment([wait] * start + [action] * ticks + [wait] * (span - ticks), seed, keep=span)

    found = []
    for start in (min(runner.ticks(_FIRST_TRY_MS), runner.plan.decisions // 8), runner.ticks(_SECOND_TRY_MS)):
        tries = [experiment(idle, start, 0), *(experiment(name, start, ticks) for ticks in (1, span) for name in names)]
        baseline, *rollouts = runner.map("trying each action", runner.rollout, tries)
        if len(baseline.raws) < 2:
            break
        tapped, held = dict(zip(names, rollouts, strict=False)), dict(zip(names, rollouts[len(names) :], strict=True))
        found.append(ActionRollouts(start * runner.plan.tick_frames * FRAME_MS, baseline, tapped, held))
        if not (names := [name for name in names if not held[name].differs_from(baseline)]):
            break
    return found


def foreground(rollout: Rollout) -> list[list[GameObject]]:
    """The objects before each decision, without text and without those as large as a background."""
    largest = rollout.raws[0].value["width"] * rollout.raws[0].value["height"] / 4 if rollout.raws else 0
    return [[it for it in objects_in(raw) if it.w * it.h < largest and not it.is_text] for raw in rollout.raws]


def find_effect(frames: list[list[GameObject]], baseline: list[list[GameObject]]) -> Effect | None:
    """Compares two `foreground`s. None means that `frames` has no object that the baseline lacks."""
    extra = [set(one) - set(other) for one, other in zip(frames, baseline, strict=False)]
    step = next((at for at, objects in enumerate(extra) if objects), None)
    if step is None:
        return None
    first = max(sorted(extra[step]), key=lambda each: each.w * each.h)
    before = track(first, frames[:step][::-1])[:0:-1]
    path = before + track(first, frames[step + 1 :], extra[step + 1 :])
    tracked = {each.kind for each in path}
    others = sorted({each.kind for objects in extra[step : step + 2] for each in objects} - tracked)
    now, usual = (displacements(*each[len(extra) - 2 : len(extra)]) for each in (frames, baseline))
    scrolling = {kind: moved for kind, moved in now.items() if kind not in tracked and usual.get(kind, moved) != moved}
    return Effect(step, path, len(before) == step, others, scrolling)


def find_player(effects: Iterable[Effect | None]) -> GameObject | None:
    """The object that the most actions moved, as it stood before them."""
    moved = [effect.path[0] for effect in effects if effect and effect.is_tracked_from_start]
    return max(moved, key=moved.count, default=None)
