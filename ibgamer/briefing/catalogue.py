"""Words for what the raw input holds: a catalogue of the fields of a `read`, and one sample."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from ibgamer.runtime import Raw
from ibgamer.survey.objects import list_key, objects_in
from ibgamer.survey.pixels import character_map
from ibgamer.survey.surveying import Survey, Transition
from ibgamer.survey.values import compact, fields, number

LATE_MS = 10_000
_LIST_ITEMS = 40
_VALUES_SHOWN = 8


def first_episode(survey: Survey) -> list[Transition]:
    """The transitions of the first episode that has any."""
    return [each for each in survey.transitions if each.job is survey.transitions[0].job]


def sample_of(survey: Survey) -> Transition | None:
    """The transition whose raw input is shown: the fullest one, past the opening of the first episode."""
    transitions = first_episode(survey)
    return max(transitions[len(transitions) // 4 :], key=lambda each: len(compact(each.raw.value)), default=None)


def describe_raw(raw: Raw, perception: str, size: int) -> str:
    if perception == "pixels":
        return character_map(raw)
    return compact(raw.value) if perception == "read" else _listing(raw, size)


def field_lines(survey: Survey) -> list[str]:
    values, steps = defaultdict(list), defaultdict(list)
    first: dict[str, float] = {}
    for transition in sorted(survey.transitions, key=lambda transition: transition.timestep.game_ms):
        later = dict(fields(transition.next_raw.value, _LIST_ITEMS, "raw"))
        for path, value in fields(transition.raw.value, _LIST_ITEMS, "raw"):
            general = re.sub(r"\[\d+\]", "[]", path)
            values[general].append(value)
            first.setdefault(general, transition.timestep.game_ms)
            if isinstance(value, str):
                first.setdefault(f"{general} {compact(value)}", transition.timestep.game_ms)
            if _is_number(value) and _is_number(later.get(path)):
                steps[general].append(later[path] - value)
    lines = []
    for path, seen in values.items():
        if all(isinstance(value, dict) for value in seen):
            continue
        parts = [span(numbers)] if (numbers := [value for value in seen if _is_number(value)]) else []
        if lengths := [len(value) for value in seen if isinstance(value, list)]:
            parts.append(f"a list of {span(lengths)}")
        others = (value for value in seen if not _is_number(value) and not isinstance(value, list))
        for word, _ in Counter(
            "an object" if isinstance(value, dict) else compact(value) for value in others
        ).most_common(_VALUES_SHOWN):
            late = first.get(f"{path} {word}", 0)
            parts.append(f"{word:.60} ({since(late)})" if late >= LATE_MS else f"{word:.60}")
        change = f"changes by {span(steps[path], trim=True)}" if any(steps[path]) else "-"
        lines.append(f"{path:.100} | {', '.join(parts)} | {change} | {since(first[path])}")
    return lines


def _listing(raw: Raw, size: int) -> str:
    """The raw input with an entry a line. To fit in `size`, the commonest kinds lose their later entries."""
    key, counts, ranked = list_key(raw), Counter[str](), []
    for each in objects_in(raw):
        counts[each.kind] += 1
        ranked.append((counts[each.kind], compact(each.entry, 12)))
    rest = compact({name: value for name, value in raw.value.items() if name != key})[: size // 3]
    most = max(counts.values(), default=0)
    while most > 1 and len(rest) + sum(len(line) + 1 for rank, line in ranked if rank <= most) > size - 100:
        most = most * 3 // 4
    lines = [line for rank, line in ranked if rank <= most]
    more = [f"... and {len(ranked) - len(lines)} more: only {most} of each kind are shown"]
    return "\n".join([rest, f"raw.{key}:", *lines, *more * (len(lines) < len(ranked))])


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def span(values: Sequence[float], trim: bool = False) -> str:
    """The range of the values. `trim` drops the outer twentieths: mostly objects that were mistaken for each other."""
    ordered, skip = sorted(values), (len(values) + 10) // 20 if trim else 0
    low, high = number(ordered[skip]), number(ordered[-1 - skip])
    return low if low == high else f"{low}..{high}"


def since(ms: float) -> str:
    return f"{'LATE, ' * (ms >= LATE_MS)}from {ms / 1000:.0f} s"
