"""How many of a policy's decisions one field of its state gives: by a threshold, or by its best across the actions.

Each is judged by a look-up table, which takes the commonest action for each outcome of the comparison.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

Columns = Mapping[str, np.ndarray]
"""Each number of the state by its path: a value for each decision, and NaN where it is missing."""

_MOST_RIVALS = 16


class Fit(NamedTuple):
    """The look-up table for `field` makes so many `mistakes`. `by_action` says that its keys are actions' names."""

    mistakes: int
    field: str
    by_action: bool = False


def best_threshold(columns: Columns, taken: np.ndarray) -> Fit | None:
    one_hot = np.eye(taken.max() + 1, dtype=int)[taken]

    def mistakes(values: np.ndarray) -> int:
        missing = np.isnan(values)
        order = np.argsort(values)[: (~missing).sum()]
        below = np.cumsum(one_hot[order], axis=0)
        right = below.max(axis=1) + (below[-1] - below).max(axis=1)
        cuts = np.append(values[order][1:] > values[order][:-1], True)
        return int(len(values) - right[cuts].max() - one_hot[missing].sum(axis=0).max())

    return min((Fit(mistakes(values), path) for path, values in columns.items()), default=None)


def best_extreme(columns: Columns, taken: np.ndarray, actions: Sequence[str], allowed: float) -> Fit | None:
    """The field is written with * for what differs between its rivals, as in `*.danger`.

    Fields that only share an object are seldom one for each action, so they count only within the `allowed` mistakes.
    """
    fits = []
    for (pattern, by_action), paths in _rivals(list(columns), actions).items():
        if not 2 <= len(paths) <= (len(actions) if by_action else _MOST_RIVALS):
            continue
        for sign in (1, -1):
            values = sign * np.stack([columns[path] for path in paths], axis=1)
            leaders = values == np.nan_to_num(values, nan=-np.inf).max(axis=1, keepdims=True)
            _, outcomes = np.unique(leaders @ 2.0 ** np.arange(len(paths)), return_inverse=True)
            table = np.zeros((outcomes.max() + 1, taken.max() + 1), int)
            np.add.at(table, (outcomes, taken), 1)
            fits.append(Fit(int(len(taken) - table.max(axis=1).sum()), pattern, by_action))
    fits = [fit for fit in fits if fit.by_action or fit.mistakes <= allowed or not fit.field.endswith("*")]
    return min(fits, key=lambda fit: (fit.mistakes, not fit.by_action, fit.field), default=None)


def _rivals(paths: Sequence[str], actions: Sequence[str]) -> dict[tuple[str, bool], list[str]]:
    """The paths that are the same but for one key, index or word. Those that differ by an action stand alone too."""
    spelt = (re.escape(name).replace("_", "_?") for name in sorted(actions, key=len, reverse=True))
    action = re.compile(rf"(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:{'|'.join(spelt)})(?![a-z])")

    def patterns(path: str) -> Iterator[tuple[str, bool]]:
        for finder in (action, re.compile(r"\w+"), re.compile(r"[A-Z]?[a-z]+")):
            for match in finder.finditer(path):
                yield f"{path[: match.start()]}*{path[match.end() :]}", finder is action

    rivals = defaultdict(list)
    for path in paths:
        for key in dict.fromkeys(patterns(path)):
            rivals[key].append(path)
    return rivals
