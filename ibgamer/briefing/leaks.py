"""The leak audit: finds a verdict that was renamed to get past the guard."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ibgamer.runtime import Episode
from ibgamer.survey.values import fields

FEW_VALUES = 8
MIN_EXCEPTIONS = 10
EXPLAINED = 0.9
_MAX_STEPS = 12_000
_MAX_FLAGS = 8
_LIST_ITEMS = 8


def audit(episodes: Sequence[Episode], actions: Sequence[str]) -> list[str]:
    """A sentence for each field of few values from which a look-up table would make the same decisions.

    Always guessing the commonest action is nearly always right, so a field is judged by how many of that guess's
    mistakes it removes (Goodman and Kruskal's lambda). The episodes need their `steps`.
    """
    share = _MAX_STEPS // max(1, len(episodes))
    steps = [step for episode in episodes for step in episode.steps[-share:]]
    taken = Counter(step.decision.action for step in steps)
    exceptions = _mistakes(taken)
    if exceptions < MIN_EXCEPTIONS:
        return []

    few = max(FEW_VALUES, len(actions) + 1)
    tables: dict[str, dict[object, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    for step in steps:
        for path, value in fields(step.timestep.state, _LIST_ITEMS):
            if path and len(table := tables[path]) <= few:
                key = (type(value), bool(value)) if isinstance(value, dict | list) else value
                table[key][step.decision.action] += 1

    flags = []
    for path, table in tables.items():
        if len(table) > few:
            continue
        table[None] += taken - sum(table.values(), Counter())  # To a rule, a missing field is null.
        mistakes = sum(map(_mistakes, table.values()))
        if mistakes <= (1 - EXPLAINED) * exceptions:
            flags.append(
                f"`{path:.80}` alone reproduces {len(steps) - mistakes:,} of {len(steps):,} decisions with its "
                f"{sum(map(bool, table.values()))} values, so it may be the answer under another name."
            )
    return flags[:_MAX_FLAGS]


def _mistakes(taken: Counter[int]) -> int:
    return taken.total() - max(taken.values(), default=0)
