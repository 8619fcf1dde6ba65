"""What states hold, and new states made from real ones."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ibgamer.engines.laya.model_file import MAX_FEATURES
from ibgamer.policy.encoding import Feature, Path

MAX_TEXTS = 32
MAX_TEXT_LENGTH = 100


def walk(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Every value inside this one, with its path."""
    for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield (*path, step), inner
        if isinstance(inner, dict | list):
            yield from walk(inner, (*path, step))


def at(state: Any, path: Path) -> Any:
    try:
        for step in path:
            state = state[step]
    except (LookupError, TypeError):
        return None
    return state


def with_value(state: Any, path: Path, value: Any) -> Any:
    """A copy that shares all that is not on the path."""
    copy = state.copy()
    copy[path[0]] = with_value(state[path[0]], path[1:], value) if len(path) > 1 else value
    return copy


def is_number(value: object) -> bool:
    return type(value) in (int, float)


def more_features(known: Sequence[Feature], states: Iterable[Any]) -> list[Feature]:
    """`known`, followed by what else these states hold. At the limit, the shallowest come first."""
    found: dict[Path, dict[str, None]] = {}
    for state in states:
        for path, value in walk(state):
            places = [(path, value)]
            if isinstance(value, list) and value:
                last = (*path, -1)
                places += [(last, value[-1]), *(walk(value[-1], last) if isinstance(value[-1], dict) else ())]
                places += [(path, item) for item in value if isinstance(item, str)]
            for place, inner in places:
                texts = found.setdefault(place, {})
                if isinstance(inner, str) and len(inner) <= MAX_TEXT_LENGTH and len(texts) < MAX_TEXTS:
                    texts[inner] = None
    features = dict.fromkeys(known or [Feature((), "number")])
    listed = Counter(feature.path for feature in known if feature.measure == "text")
    for path in sorted(found, key=len):
        texts_here = [Feature(path, "text", text) for text in found[path] if listed[path] < MAX_TEXTS]
        features |= dict.fromkeys([Feature(path, "number"), Feature(path, "type"), *texts_here])
    return list(features)[:MAX_FEATURES]


def vary(state: Any, donors: Sequence[Any], rng: random.Random) -> Any:
    """`state` with some parts taken from other states, or nudged. Fields that move together in play come apart."""
    for _ in range(rng.choice((1, 2, 3, 6))):
        path: Path = ()
        value = state
        while isinstance(value, dict | list) and value and (not path or rng.random() < 0.75):
            step = rng.choice(list(value)) if isinstance(value, dict) else rng.randrange(len(value))
            path, value = (*path, step), value[step]
        if not path:
            break
        other = at(rng.choice(donors), path)
        if is_number(value) and is_number(other) and rng.random() < 0.4:
            nudged = value + (other - value) * rng.gauss(0, 0.2) + rng.choice((-1, 0, 1)) * (other == value)
            # Whole numbers stay whole, or ties and tests for equality would never be met.
            other = round(nudged) if type(value) is type(other) is int else nudged
        if other is not None or isinstance(path[-1], str):
            state = with_value(state, path, other)
    return state
