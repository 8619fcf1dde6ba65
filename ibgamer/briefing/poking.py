"""Tries each action, tapped and held, and tells what differs from doing nothing on the same seed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ibgamer.briefing.stage import Stage
from ibgamer.briefing.text import compact, fields, number
from ibgamer.briefing.things import Thing, motions, things
from ibgamer.library.game import Read
from ibgamer.policy import Decision
from ibgamer.runtime import Job, Lag, Raw, Trace
from ibgamer.runtime.plan import FRAME_MS

MAX_ACTIONS = 12
AIM = (0.25, 0.75)
_SPAN_MS = 1300
_SPAN_TICKS = range(6, 41)
_SETTLE_MS = 300
_SECOND_TRY_MS = 3000
_MAX_JUMP = 150
_SHOWN = 6


@dataclass
class Run:
    """The raw inputs from the decision of the poke on. `ended` says how the game ended, if it did."""

    label: str
    start: int
    raws: list[Raw]
    ended: str | None

    @cached_property
    def frames(self) -> list[list[Thing]]:
        largest = self.raws[0].value["width"] * self.raws[0].value["height"] / 4 if self.raws else 0
        return [[each for each in things(raw) if each.w * each.h < largest and not each.is_text] for raw in self.raws]


def poke(stage: Stage, seed: int) -> list[str]:
    """A paragraph for each try. Some games ignore input at first, so what did nothing is tried again later."""
    plan = replace(stage.plan.with_policy(None), tick=stage.plan.tick_frames * FRAME_MS, lag=Lag())
    span = min(max(stage.ticks(_SPAN_MS), _SPAN_TICKS[0]), _SPAN_TICKS[-1])
    actions = list(plan.game.definition.actions.items())[:MAX_ACTIONS]

    def attempt(action: int, start: int, ticks: int) -> Run:
        name, keys = actions[action]
        at = AIM if keys.aim else None
        forced = dict.fromkeys(range(start + span), Decision(0))
        forced |= dict.fromkeys(range(start, start + ticks), Decision(action, at=at))
        session = stage.pool.session(Job(plan, seed, Trace(every=1, last=span, raws=True), forced))
        ended = session.run(start + span).ended
        raws = [
            step.timestep.raw for step in session.result().steps if step.timestep.index >= start and step.timestep.raw
        ]
        how = f"{'once, then idle' if ticks == 1 else 'at every decision'}{f', at {list(AIM)}' if at else ''}"
        return Run(f"{name} {how}, from {start * plan.tick_frames * FRAME_MS:.0f} ms", start, raws, ended)

    told: list[str] = []
    waiting = list(range(1, len(actions)))
    for start in (min(stage.ticks(_SETTLE_MS), plan.decisions // 8), stage.ticks(_SECOND_TRY_MS)):
        tries = [(0, start, span), *((action, start, ticks) for action in waiting for ticks in (1, span))]
        idle, *runs = stage.each("trying each action", lambda each: attempt(*each), tries)
        if len(idle.raws) < 2:
            told += [] if told else ["The game ends at once when left alone, so there is nothing to compare with."]
            break
        changed = []
        for tapped, held in zip(runs[::2], runs[1::2], strict=True):
            alike = [replace(tapped, label=f"{tapped.label}, and the same if kept up")]
            changed += [run for run in (alike if tapped.raws == held.raws else [tapped, held]) if _differs(run, idle)]
        told += (_by_fields if isinstance(plan.game.definition.perception, Read) else _by_things)(changed, idle)
        told += [f"{run.label}: no difference from idle." for run in runs if not _differs(run, idle)]
        waiting = [action for action, held in zip(waiting, runs[1::2], strict=True) if not _differs(held, idle)]
        if not waiting:
            break
    return told


def _differs(run: Run, idle: Run) -> bool:
    return (run.raws, run.ended) != (idle.raws, idle.ended)


def _heading(run: Run) -> str:
    return run.label + (f" (the game ended: {run.ended})" if run.ended else "") + ":"


def _series(values: Sequence[str]) -> str:
    """A run of equal values is written once, with its length."""
    runs: list[list[str]] = []
    for value in values:
        if runs and runs[-1][0] == value:
            runs[-1].append(value)
        else:
            runs.append([value])
    return " ".join(f"{run[0]}(x{len(run)})" if len(run) > 1 else run[0] for run in runs)


def _by_fields(runs: Sequence[Run], idle: Run) -> list[str]:
    def leaves(run: Run) -> list[dict[str, str]]:
        found = (fields(raw.value, 200, "raw") for raw in run.raws)
        return [
            {path: compact(leaf)[:40] for path, leaf in each if not isinstance(leaf, dict | list)} for each in found
        ]

    def paragraph(run: Run, frames: list[dict[str, str]], paths: Sequence[str]) -> str:
        rows = (f"  {path:.100}: {_series([frame.get(path, 'missing') for frame in frames])}" for path in paths)
        return "\n".join([_heading(run), *rows])

    usual, told, every = leaves(idle), [], []
    for run in runs:
        frames = leaves(run)
        pairs = zip(frames, usual, strict=False)
        differing = (path for one, other in pairs for path in one | other if one.get(path) != other.get(path))
        every += (paths := list(dict.fromkeys(differing))[:_SHOWN])
        told.append(paragraph(run, frames, paths))
    return [paragraph(idle, usual, list(dict.fromkeys(every))[: 2 * _SHOWN]), *told] if told else []


def _by_things(runs: Sequence[Run], idle: Run) -> list[str]:
    """The player is taken to be the largest of the first things to differ."""
    told, players = [], []
    for run in runs:
        news = [set(one) - set(other) for one, other in zip(run.frames, idle.frames, strict=False)]
        parting = next((at for at, new in enumerate(news) if new), None)
        if parting is None:
            unseen = "nothing new appeared: something went, or text or the background changed."
            told.append(f"{_heading(run)} {'until then, things moved as in idle.' if run.ended else unseen}")
            continue
        first = max(sorted(news[parting]), key=lambda thing: thing.w * thing.h)
        before = _follow(first, run.frames[:parting][::-1], [])[::-1]
        path = [*before, first, *_follow(first, run.frames[parting + 1 :], news[parting + 1 :])]
        players += [path[0]] if len(before) == parting else []
        also = sorted(
            {thing.kind for new in news[parting : parting + 2] for thing in new} - {step.kind for step in path}
        )
        lines = [f"{_heading(run)} first differs at step {parting}", *_trajectory(path)]
        lines += [f"  also differing then: {'; '.join(also[:3])}"] if also else []
        told.append("\n".join(lines + _scrolling(run, idle, {step.kind for step in path})))
    if players:
        player = max(players, key=players.count)
        told.insert(0, "\n".join([_heading(idle), *_trajectory([player, *_follow(player, idle.frames[1:], [])])]))
    return told


def _follow(thing: Thing, frames: Sequence[Sequence[Thing]], news: Sequence[set[Thing]]) -> list[Thing]:
    """The likest thing in each next frame. One that the idle run lacks is likelier to be the player."""
    path = []
    for at, frame in enumerate(frames):
        new = news[at] if at < len(news) else set()
        costs = {
            other: thing.distance(other) + 60 * (other.source != thing.source) + 25 * bool(new and other not in new)
            for other in frame
        }
        if min(costs.values(), default=_MAX_JUMP) >= _MAX_JUMP:
            break
        path.append(thing := min(costs, key=costs.__getitem__))
    return path


def _trajectory(path: Sequence[Thing]) -> list[str]:
    sources = list(dict.fromkeys(step.source for step in path))[:3]
    poses = list(dict.fromkeys(step.pose for step in path if step.pose))[:_SHOWN]
    lines = [f"  thing: {' or '.join(sources)} {' '.join(poses)}".rstrip()]
    lines += [f"  {key}: {_series([number(getattr(step, key)) for step in path])}" for key in "xy"]
    return [*lines, f"  size: {_series([f'{step.w:.0f}x{step.h:.0f}' for step in path])}"]


def _scrolling(run: Run, idle: Run, player: set[str]) -> list[str]:
    """A camera that follows the player shows as other things moving."""
    end = min(len(run.raws), len(idle.raws))
    now, usual = (motions(*each.frames[end - 2 : end]) for each in (run, idle))
    moved = [
        f"{kind} dx {number(x)} dy {number(y)}"
        for kind, (x, y) in now.items()
        if kind not in player and usual.get(kind, (x, y)) != (x, y)
    ]
    return [f"  moving otherwise than in idle, by the end: {'; '.join(moved[:3])}"] if moved else []
