"""Picks what the next candidate is written from.

A candidate that lost overall may still be the best on some seeds, and so hold an idea worth building on.
"""

import random
from collections import Counter
from collections.abc import Mapping, Sequence

POOL_SIZE = 4


def pick_parent(scores: Mapping[int, Sequence[float]], champion: int, chance: random.Random) -> int:
    """`scores` has each round's scores on the same seeds. A round is picked as often as it is best on a seed.

    A tie goes to the champion, which is always in the pool, and else to the later round.
    """
    order = sorted(scores, key=lambda number: (number != champion, -number))
    wins = Counter(order[column.index(max(column))] for column in zip(*map(scores.__getitem__, order), strict=True))
    pool = dict(wins.most_common(POOL_SIZE - 1)) | {champion: max(wins[champion], 1)}
    return chance.choices(list(pool), list(pool.values()))[0]
