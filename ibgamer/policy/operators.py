"""The operators of the expression language, in Python. A test holds it equal to page/policy/operators.js.

Values are JSON's. No operator raises: where there is no answer, the result is None.
"""

import functools
import math
import operator
import re
import sys
from collections.abc import Callable
from typing import Any

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_NUMBER = (int, float)
_LARGEST = sys.float_info.max


def number(value: object) -> float | None:
    """`value` as a finite double, with booleans as 1 and 0."""
    return float(value) if isinstance(value, _NUMBER) and -_LARGEST <= value <= _LARGEST else None


def score(value: object) -> float | None:
    """As `number`, but without booleans: `open and food` must not score 0 where the way is shut."""
    return None if isinstance(value, bool) else number(value)


def get(owner: object, key: object) -> object:
    if isinstance(owner, dict):
        return owner.get(key) if isinstance(key, str) else None
    index = score(key)
    if isinstance(owner, list | str) and index is not None and index.is_integer() and -len(owner) <= index < len(owner):
        return owner[int(index)]
    return None


def _arithmetic(function: Callable[..., float]) -> Callable[..., float | None]:
    def total(*values: object) -> float | None:
        numbers = list(map(number, values))
        try:
            return None if None in numbers else number(function(*numbers))
        except (ArithmeticError, ValueError):
            return None

    return total


def _ordering(function: Callable[[float, float], bool]) -> Callable[[object, object], bool]:
    def total(left: object, right: object) -> bool:
        a, b = number(left), number(right)
        return a is not None and b is not None and function(a, b)

    return total


def _fold(function: Callable[[float, float], float], empty: float | None) -> Callable[..., float | None]:
    """A function of several numbers, or of one list of them."""
    step = _arithmetic(function)

    def total(*values: Any) -> float | None:
        items = values[0] if len(values) == 1 else list(values)
        if not isinstance(items, list):
            return None
        return functools.reduce(step, items[1:], number(items[0])) if items else empty

    return total


def _equal(a: object, b: object) -> bool:
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_equal, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_equal(a[key], b[key]) for key in a)
    return a == b if number(a) is None else number(a) == number(b)


def _within(item: object, container: object) -> bool:
    if isinstance(container, list):
        return any(_equal(item, other) for other in container)
    if isinstance(item, str) and isinstance(container, str):
        # JavaScript would find half of an astral character inside a whole one.
        return item in container and not _HALF_CHARACTER.search(item)
    return isinstance(item, str) and isinstance(container, dict) and item in container


def _chain(*parts: Any) -> bool:
    return all(OPERATORS[parts[at]](parts[at - 1], parts[at + 1]) for at in range(1, len(parts), 2))


OPERATORS: dict[str, Callable[..., object]] = {
    "get": get,
    "number": number,
    "list": lambda *items: list(items),
    "if": lambda test, then, otherwise: then if test else otherwise,
    "not": operator.not_,
    "and": lambda *values: next((value for value in values if not value), values[-1]),
    "or": lambda *values: next((value for value in values if value), values[-1]),
    "add": _arithmetic(operator.add),
    "subtract": _arithmetic(operator.sub),
    "multiply": _arithmetic(operator.mul),
    "divide": _arithmetic(operator.truediv),
    "floorDivide": _arithmetic(operator.floordiv),
    "modulo": _arithmetic(operator.mod),
    "negate": _arithmetic(operator.neg),
    "power": _arithmetic(lambda base, times: math.prod([base] * int(times))),
    "equal": _equal,
    "unequal": lambda a, b: not _equal(a, b),
    "less": _ordering(operator.lt),
    "atMost": _ordering(operator.le),
    "greater": _ordering(operator.gt),
    "atLeast": _ordering(operator.ge),
    "in": _within,
    "notIn": lambda item, container: not _within(item, container),
    "is": operator.is_,
    "isNot": operator.is_not,
    "chain": _chain,
    "abs": _arithmetic(abs),
    "ceil": _arithmetic(math.ceil),
    "floor": _arithmetic(math.floor),
    "round": _arithmetic(round),
    "sign": _arithmetic(lambda x: (x > 0) - (x < 0)),
    "sqrt": _arithmetic(math.sqrt),
    # Not math.hypot, whose last bit differs from JavaScript's.
    "hypot": _arithmetic(lambda x, y: math.sqrt(x * x + y * y)),
    "clamp": _arithmetic(lambda x, low, high: min(max(x, low), high)),
    "len": lambda value: float(len(value)) if isinstance(value, list | dict | str) else None,
    "min": _fold(min, None),
    "max": _fold(max, None),
    "sum": _fold(operator.add, 0.0),
}
