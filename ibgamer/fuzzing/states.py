"""A game's state in coarse features, by which one that is new can be told."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ibgamer.runtime import Timestep

_MAX_VALUES = 400
_MAX_DEPTH = 6
_BINS_PER_DOUBLING = 6

Feature = tuple[str, object]


def state_features(timestep: Timestep) -> list[Feature]:
    """The score and each value in the raw input, by its path. All of a list's items have one path."""
    found = _features("raw", timestep.raw and timestep.raw.value, _MAX_DEPTH)
    return list(dict.fromkeys([("score", _bin(timestep.score)), *islice(found, _MAX_VALUES)]))


def _features(path: str, value: Any, depth: int) -> Iterator[Feature]:
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else (("", item) for item in value)
        for key, item in items if depth else ():
            yield from _features(f"{path}.{key}", item, depth - 1)
    else:
        yield path, _bin(value) if type(value) in (int, float) else str(value)[:40]


def _bin(number: float) -> float:
    """Small whole numbers have a bin each, and large ones share one with those within an eighth."""
    return math.copysign(round(_BINS_PER_DOUBLING * math.log2(1 + abs(number))), number)
