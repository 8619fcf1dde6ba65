"""Some decisions in a row, as JSON and as a table: the state, the rule that fired, the action and the score."""

import re
from collections.abc import Sequence
from typing import Any

from ibgamer.policy import fields_read
from ibgamer.runtime.plan import Plan
from ibgamer.runtime.results import Step
from ibgamer.survey.values import compact, fields, number, shortened

MAX_COLUMNS = 40
_LIST_ITEMS = 4
_CELL_LENGTH = 24


def trace_json(plan: Plan, steps: Sequence[Step]) -> list[dict[str, Any]]:
    """`rule` counts from 1."""
    return [
        {
            "decision": step.timestep.index,
            "game_seconds": round(step.timestep.game_ms / 1000, 3),
            "score": step.timestep.score,
            "action": plan.game.actions[step.decision.action],
            "at": step.decision.at,
            "rule": None if step.decision.rule is None else step.decision.rule + 1,
            "state": step.timestep.state,
        }
        for step in steps
    ]


def trace_table(plan: Plan, steps: Sequence[Step], columns: int = MAX_COLUMNS) -> str:
    """A row for each step, and a column for each field of the state that changes, first those that the rules read."""
    states = [_cells(step.timestep.state) for step in steps]
    read = fields_read(plan.policy.rules) if plan.policy else set()
    paths = list(dict.fromkeys(path for state in states for path in state))
    paths.sort(key=lambda path: re.split(r"[.\[]", path)[0] not in read)
    changing = [path for path in paths if len({state.get(path) for state in states}) > 1]
    constant = [f"{path} {states[0][path]}" for path in paths if path not in changing]

    rows = [["decision", "seconds", "score", "action", "rule", *changing[:columns]]]
    for row, state in zip(trace_json(plan, steps), states, strict=True):
        aim = "@{:.2f},{:.2f}".format(*row["at"]) if row["at"] else ""
        facts = [str(row["decision"]), f"{row['game_seconds']:.2f}", number(row["score"]), row["action"] + aim]
        rows.append([*facts, str(row["rule"] or "-"), *(state.get(path, "-") for path in changing[:columns])])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
    if constant:
        lines.append(f"The same throughout: {', '.join(constant[:columns])}")
    if hidden := len(changing[columns:]) + len(constant[columns:]):
        lines.append(f"{hidden} more fields are not shown.")
    return "\n".join(lines)


def _cells(state: Any) -> dict[str, str]:
    """The plain values of a state by their paths. To a rule, null is the same as missing."""
    plain = (each for each in fields(state, _LIST_ITEMS) if not isinstance(each[1], dict | list | None))
    return {path[:60]: shortened(compact(value), _CELL_LENGTH) for path, value in plain}
