"""Makes a list of inputs shorter and plainer for as long as it still fails."""

import time
from collections.abc import Callable, Sequence

from ibgamer.policy import Decision

IDLE = Decision(0)

Inputs = tuple[Decision, ...]


def shrink(decisions: Sequence[Decision], fails_by: Callable[[Inputs], int | None], deadline: float) -> Inputs:
    """The shortest failing inputs found by the monotonic `deadline`. `fails_by` gives how many it took, or None.

    Ever smaller stretches are cut out. One that cannot be, because what follows depends on the time, is made idle.
    """
    best, passed = tuple(decisions), set[Inputs]()

    def keep_if_failing(candidate: Inputs) -> bool:
        nonlocal best
        if candidate == best or candidate in passed or time.monotonic() > deadline:
            return False
        if (needed := fails_by(candidate)) is None:
            passed.add(candidate)
            return False
        best = candidate[:needed]
        return True

    before = None
    while best != before:
        before, size = best, len(best)
        while size:
            start = 0
            while start < len(best):
                head, middle, tail = best[:start], best[start : start + size], best[start + size :]
                if not keep_if_failing(head + tail):
                    keep_if_failing(head + (IDLE,) * len(middle) + tail)
                    start += size
            size = min(size // 2, len(best))
    return best
