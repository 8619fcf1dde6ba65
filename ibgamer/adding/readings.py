"""What could be read in some plays of a game: each variable and each number on the screen, tick by tick."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ibgamer.survey.probe import PageView, ProbeRollout, clamped

_LABELLED = re.compile(r"([^\W\d_][^\W\d]*(?: [^\W\d]+)?)\W{0,3}?\s*(\d[\d,]*(?:\.\d+)?)")
_BARE = re.compile(r"\W*?(-?\d[\d,]*(?:\.\d+)?)\s?([^\W\d]*)\W*")
_LABEL_REACH = 0.15

Numbers = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Reading:
    """Something that a page expression can read, with its `values` at each tick of each play: None where it had none.

    `name` is what the program or the screen calls it.
    """

    path: str
    name: str
    values: Sequence[Sequence[Any]]
    on_screen: bool = False

    @cached_property
    def kinds(self) -> set[type]:
        return {type(value) for run in self.values for value in set(run)} - {type(None)}

    @property
    def is_number(self) -> bool:
        return self.kinds <= {int, float}

    @cached_property
    def numbers(self) -> list[Numbers]:
        return [np.array(run, dtype=float) for run in self.values]

    @property
    def depth(self) -> int:
        return self.path.count("\n")

    @property
    def is_in_array(self) -> bool:
        return any(key.isdigit() for key in self.path.split("\n"))

    @property
    def is_private(self) -> bool:
        """Whether it is named as an engine's inner workings are."""
        return "\n_" in self.path

    def source(self, absent: str) -> str:
        """The expression. Where a part of its path was missing, it gives `absent`."""
        root, *keys = self.path.split("\n")
        if self.on_screen:
            return root
        if root == 'ibgamer.variable("this")' and keys:  # On another seed, another object may be the first.
            root = f'ibgamer.variable("this", {quoted(keys[0])})'
        is_whole = all(None not in run for run in self.values)
        dot = "." if is_whole and len(keys) < 2 else "?."
        path = root + "".join(f"{dot.rstrip('.') and dot}[{key}]" if key.isdigit() else dot + key for key in keys)
        if any(run[0] is None for run in self.values) and not root.startswith("ibgamer."):
            return f'((typeof {root} === "undefined" ? null : {path}) ?? {absent})'
        return path if is_whole and len(keys) < 2 else f"({path} ?? {absent})"


def variables_of(rollouts: Sequence[ProbeRollout], is_telling: Callable[[str], object]) -> list[Reading]:
    """Each variable that changed, or whose name `is_telling`, and that did not go up and down all the time."""
    tables = [{each.path: each for each in rollout.variables} for rollout in rollouts]
    readings = []
    for path, name in {path: each.name for table in tables for path, each in table.items()}.items():
        logs = [table[path].changes if path in table else () for table in tables]
        if None not in logs and (any(len(log or ()) > 1 or (log and log[0][0]) for log in logs) or is_telling(name)):
            values = [_by_tick(log or (), len(rollout.views)) for log, rollout in zip(logs, rollouts, strict=True)]
            readings.append(Reading(path, name, values))
    return readings


def _by_tick(changes: Sequence[tuple[int, Any]], ticks: int) -> list[Any]:
    values: list[Any] = []
    last = None
    for tick, value in [*changes, (ticks, None)]:
        values += [last] * (min(tick, ticks) - len(values))
        last = value
    return values


def seen_in(
    rollouts: Sequence[ProbeRollout], read: Callable[[PageView], Iterable[tuple[str, str, Any]]]
) -> list[Reading]:
    """The readings of the screen. For a view, `read` gives each one's expression, name and value."""
    tables = [[{each[0]: each for each in reversed(list(read(view)))} for view in it.views] for it in rollouts]
    found = {source: each for table in tables for row in table for source, each in row.items()}
    return [
        Reading(source, name, [[row[source][2] if source in row else None for row in it] for it in tables], True)
        for source, (_, name, _) in found.items()
    ]


def numbers_in(view: PageView) -> Iterator[tuple[str, str, float]]:
    """Each number on the screen, as `ibgamer.number` would find it."""
    labels = [each for each in view.texts if len(each.text) < 16 and re.fullmatch(r"[^\W\d][\D]+", each.text)]
    for text, at, selector, _ in view.texts:
        for label, digits in _LABELLED.findall(text) if len(text) < 60 else ():
            yield f"ibgamer.number({quoted(label)})", label, float(digits.replace(",", ""))
        if not (bare := _BARE.fullmatch(text)):
            continue
        gaps = {each.text: abs(each.at[0] - at[0]) + 1.5 * abs(each.at[1] - at[1]) for each in labels if each.at != at}
        label = min(gaps, key=gaps.__getitem__, default="")
        name = f"{bare[2]} {selector or ''} {label if gaps.get(label, 1) < _LABEL_REACH else ''}".strip()
        where = f"{{near: {[round(round(part * 10) / 10, 1) for part in clamped(at)]}}}"
        where = quoted(bare[2]) if len(bare[2]) > 2 else f"{{in: {quoted(selector)}}}" if selector else where
        yield f"ibgamer.number({where})", name, float(bare[1].replace(",", ""))


def quoted(text: str) -> str:
    """A page's text as a string of JavaScript."""
    return json.dumps(text, ensure_ascii=False)
