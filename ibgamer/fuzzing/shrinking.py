"""Makes a list of inputs shorter and plainer for as long as it still fails."""

import time
from collections.abc import Callable
from itertools import count

from ibgamer.fuzzing.inputs import IDLE, Inputs

# The largest cuts come first, since they take most parts with them.
_HALVINGS_BEFORE_PARTS = 3


def shrink(inputs: Inputs, fails_by: Callable[[Inputs], int | None], deadline: float) -> Inputs:
    """The shortest failing inputs found by the monotonic `deadline`. `fails_by` gives how many it took, or None.

    Ever smaller stretches are cut out. One that cannot be, because what follows depends on the time, is made idle.
    Each key or other part of a combination is also left out, throughout.
    """
    best, passed = inputs, set[Inputs]()

    def keep_if_failing(candidate: Inputs) -> bool:
        nonlocal best
        if candidate == best or candidate in passed or time.monotonic() > deadline:
            return False
        if (needed := fails_by(candidate)) is None:
            passed.add(candidate)
            return False
        best = candidate[:needed]
        return True

    def cut_stretches(size: int) -> None:
        start = 0
        while start < len(best) and time.monotonic() <= deadline:
            head, middle, tail = best[:start], best[start : start + size], best[start + size :]
            if not keep_if_failing(head + tail):
                keep_if_failing(head + (IDLE,) * len(middle) + tail)
                start += size

    def drop_parts() -> None:
        for part in dict.fromkeys(part for each in best for part in each.parts):
            keep_if_failing(tuple(each.only(set(each.parts) - {part}) for each in best))

    before = None
    while best != before:
        before, size = best, len(best)
        for halvings in count():
            if not size:
                break
            cut_stretches(size)
            size = min(size // 2, len(best))
            if halvings == _HALVINGS_BEFORE_PARTS or not size:
                drop_parts()
    return best
