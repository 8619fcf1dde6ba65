"""Words for what each action does: a paragraph for each try."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from ibgamer.library.game import Definition, Read
from ibgamer.survey.effects import ActionTries, Outcome, tried_aim
from ibgamer.survey.mechanics.experience import Experience, Floats
from ibgamer.survey.mechanics.picking import Pick
from ibgamer.survey.mechanics.understanding import Understanding
from ibgamer.survey.values import compact, fields, number

_SHOWN = 6
_OTHERS_SHOWN = 3


def describe_actions(definition: Definition, known: Understanding | None, rounds: Sequence[ActionTries]) -> list[str]:
    if not known:
        return ["The game ends at once, so there is nothing to try."]
    paragraphs, useless = [], dict.fromkeys(rounds[0].held, True)
    for tried in rounds:
        baseline, changed = tried.baseline, dict[str, Outcome]()
        for name, tapped in tried.tapped.items():
            label, held = name + f" at {list(tried_aim(known))}" * definition.actions[name].aim, tried.held[name]
            shown = {f"{label} once, then idle": tapped, f"{label} at every decision": held}
            shown = shown if tapped.differs_from(held) else {f"{label} once, and the same if kept up": tapped}
            changed |= {_heading(label, each): each for label, each in shown.items() if each.differs_from(baseline)}
            useless[name] &= not (held.differs_from(baseline) or tapped.differs_from(baseline))
        idle = _heading(f"From {tried.start_ms:.0f} ms of random play, {next(iter(definition.actions))}", baseline)
        if changed and isinstance(definition.perception, Read):
            paragraphs += _by_fields(changed, idle, baseline)
        elif changed:
            paragraphs += _by_objects(changed, idle, baseline, known)
    moments = f"{len(rounds)} moments" if len(rounds) > 1 else "one moment"
    return paragraphs + [f"{name}: no difference from idle, at {moments} of play." for name in useless if useless[name]]


def _heading(label: str, outcome: Outcome) -> str:
    return f"{label} (the game ended: {outcome.ended}):" if outcome.ended else f"{label}:"


def _series(values: Sequence[str]) -> str:
    """The values in a row. Equal neighbours are written once, with their count."""
    runs = ((value, len(list(run))) for value, run in groupby(values))
    return " ".join(f"{value}(x{count})" if count > 1 else value for value, count in runs)


def _by_fields(outcomes: dict[str, Outcome], idle_heading: str, baseline: Outcome) -> list[str]:
    def leaves(outcome: Outcome) -> list[dict[str, str]]:
        found = (fields(raw.value, 200, "raw") for raw in outcome.raws)
        return [{path: compact(it)[:40] for path, it in each if not isinstance(it, dict | list)} for each in found]

    def paragraph(heading: str, frames: list[dict[str, str]], paths: Sequence[str]) -> str:
        rows = (f"  {path:.100}: {_series([frame.get(path, 'missing') for frame in frames])}" for path in paths)
        return "\n".join([heading, *rows])

    usual, paragraphs, every = leaves(baseline), [], []
    for heading, outcome in outcomes.items():
        pairs = zip(frames := leaves(outcome), usual, strict=False)
        differing = (path for one, other in pairs for path in one | other if one.get(path) != other.get(path))
        every += (paths := list(dict.fromkeys(differing))[:_SHOWN])
        paragraphs.append(paragraph(heading, frames, paths))
    return [paragraph(idle_heading, usual, list(dict.fromkeys(every))[: 2 * _SHOWN]), *paragraphs]


def _by_objects(outcomes: dict[str, Outcome], idle_heading: str, baseline: Outcome, known: Understanding) -> list[str]:
    player = known.seen.looks_of(known.avatar.path.player.kind) if known.avatar else []
    way = known.avatar.path.player.way if known.avatar else Pick()
    usual = _path(baseline, player, way)
    paragraphs = ["\n".join([idle_heading, *_path_lines(usual)])]
    for heading, outcome in outcomes.items():
        path = _path(outcome, player, way)
        lines = [] if np.array_equal(path, usual) else [*_in_words(path, usual), *_path_lines(path)]
        paragraphs.append("\n".join([heading, *lines, *_others(outcome, baseline, player)]))
    return paragraphs


def _path(outcome: Outcome, looks: Sequence[str], way: Pick) -> Floats:
    """The player, which has one of these looks, as x, y, w, h and angle at each decision that has one."""
    seen = Experience([outcome.seen])
    rows = way.rows(seen, np.flatnonzero(np.isin(seen.looks, looks)[seen.look]))
    path = np.column_stack([seen.x, seen.y, seen.w, seen.h, seen.angle])[rows[rows >= 0]]
    path[:, :2] += seen.camera[rows >= 0]
    return path


def _path_lines(path: Floats) -> list[str]:
    if not len(path):
        return []
    lines = [f"  {name}: {_series([number(each) for each in path[:, at]])}" for at, name in enumerate("xy")]
    if path[:, 4].any():
        return [*lines, f"  angle: {_series([f'{each:.0f}' for each in path[:, 4]])}"]
    return [*lines, f"  size: {_series([f'{w:.0f}x{h:.0f}' for w, h in path[:, 2:4]])}"]


def _in_words(path: Floats, usual: Floats) -> list[str]:
    """The furthest that the player gets from where idling has it."""
    if not (count := min(len(path), len(usual))):
        return []
    apart = (path[:count] - usual[:count])[:, [0, 1, 4]]
    apart[:, 2] = np.unwrap((apart[:, 2] + 180) % 360 - 180, period=360)
    furthest = apart[np.abs(apart).argmax(axis=0), range(3)]
    ways = (("further left", "further right"), ("higher", "lower"), ("degrees anticlockwise", "degrees clockwise"))
    parts = [f"{abs(by):.3g} {way[int(by > 0)]}" for by, way in zip(furthest, ways, strict=True) if by]
    return [f"  against idle, the player gets up to: {', '.join(parts)}"] if parts else []


def _others(outcome: Outcome, baseline: Outcome, player: Sequence[str]) -> list[str]:
    """The first other objects that are there only with the action, or only without."""

    def objects(it: Outcome, tick: int) -> Counter[tuple[str, float, float]]:
        rows = it.seen.objects[it.seen.objects[:, 0] == tick]
        found = ((it.seen.looks[int(look)], x, y) for look, x, y in rows[:, [1, 3, 4]].tolist())
        return Counter(each for each in found if each[0] not in player)

    for tick in range(min(len(outcome.seen.actions), len(baseline.seen.actions))):
        ours, theirs = objects(outcome, tick), objects(baseline, tick)
        lines = []
        for label, only in (("with it", list(ours - theirs)), ("in idle", list(theirs - ours))):
            shown = [f"{look} at {number(x)}, {number(y)}" for look, x, y in only[:_OTHERS_SHOWN]]
            more = [f"and {len(only) - len(shown)} more"] * (len(only) > len(shown))
            lines += [f"  at step {tick}, only {label}: {'; '.join(shown + more)}"] if only else []
        if lines:
            return lines
    return []
