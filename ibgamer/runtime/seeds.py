"""Seeds. Reporting, tuning and gating each have a range of their own, so that no score is earned on practised seeds."""

import re
from collections.abc import Sequence

from ibgamer.errors import InputError

REPORTING = range(1, 1_000_000)
TUNING = range(1_000_000, 2_000_000_000)
GATING = range(2_000_000_000, 2**32)
MAX_EPISODES = 100_000


def parse_seeds(text: str) -> list[int]:
    """Seeds as `1-32`, `7,9,7` or a mix, in the order given."""
    seeds: list[int] = []
    for part in text.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,12})\s*(?:-\s*([0-9]{1,12})\s*)?", part)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else None
        if not span:
            raise InputError(f"Seeds are written as 1-32 or 7,9,7, not {text!r:.60}.")
        seeds += span[: MAX_EPISODES + 1]
        check_seeds(seeds)
    return seeds


def check_seeds(seeds: Sequence[int]) -> None:
    if not 1 <= len(seeds) <= MAX_EPISODES:
        raise InputError(f"One run plays from 1 to {MAX_EPISODES:,} episodes.")
    if min(seeds) < 0 or max(seeds) >= GATING.stop:
        raise InputError(f"A seed is a whole number from 0 to {GATING.stop - 1}.")


def describe_seeds(seeds: Sequence[int]) -> str:
    """The inverse of `parse_seeds`."""
    runs: list[list[int]] = []
    for seed in seeds:
        if runs and seed == runs[-1][1] + 1:
            runs[-1][1] = seed
        else:
            runs.append([seed, seed])
    return ",".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)
