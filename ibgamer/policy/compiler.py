"""Compiles rules to a Python function and to JavaScript source, which decide alike on every state."""

import functools
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ibgamer.policy.expression import Constant, Name, Node, parse
from ibgamer.policy.operators import OPERATORS, get, score
from ibgamer.policy.rules import Rule, Rules, check_actions


@dataclass(frozen=True)
class Decision:
    """An engine's choice: an index into the game's actions, with the rule that fired and where it aimed, if any."""

    action: int
    rule: int | None = None
    at: tuple[float, float] | None = None
    probabilities: tuple[float, ...] | None = None


def to_python(rules: Rules, actions: Sequence[str]) -> Callable[[object], Decision]:
    """A function from a guarded state to its decision. It never raises."""
    check_actions(rules, actions, "The rules")
    compiled = [_python_rule(index, rule, rules, actions) for index, rule in enumerate(rules.rules)]

    def decide(state: object) -> Decision:
        for rule in compiled:
            if decision := rule(state):
                return decision
        return Decision(0)

    return decide


def option_values(rules: Rules) -> Callable[[int, object], dict[str, float | None]]:
    """A function from a rule's index and a state to each value of its `choose`. None is not eligible."""
    compiled = [
        {name: _python(parse(text), rules) for name, text in (rule.choose or {}).items()} for rule in rules.rules
    ]
    return lambda index, state: {name: score(value(state)) for name, value in compiled[index].items()}


def to_javascript(rules: Rules, actions: Sequence[str]) -> str:
    """Source of `(operators, params) => (state) => null | [rule, action, x | null, y | null]`.

    `operators` is the export of page/policy/operators.js, and `params` maps names to values, so the source does not
    change with them. Text from the rules appears in it only as JSON literals.
    """
    check_actions(rules, actions, "The rules")
    lines = [_javascript_rule(index, rule, rules, actions) for index, rule in enumerate(rules.rules)]
    return "\n".join(["((operators, params) => (state) => {", *lines, "return null;", "})"])


def _python_rule(index: int, rule: Rule, rules: Rules, actions: Sequence[str]) -> Callable[[object], Decision | None]:
    when = _python(parse(rule.when or "True"), rules)
    options = rule.choose or {str(rule.do): "0"}
    values = [(actions.index(name), _python(parse(text), rules)) for name, text in options.items()]
    aim = [_python(parse(text), rules) for text in rule.at or ()]

    def decide(state: object) -> Decision | None:
        if not when(state):
            return None
        eligible = {action: worth for action, value in values if (worth := score(value(state))) is not None}
        if not eligible:
            return None
        x, y = (score(coordinate(state)) for coordinate in aim) if aim else (None, None)
        at = None if x is None or y is None else (min(max(x, 0.0), 1.0), min(max(y, 0.0), 1.0))
        return Decision(max(eligible, key=eligible.__getitem__), index, at)

    return decide


def _python(node: Node, rules: Rules) -> Callable[[object], object]:
    if isinstance(node, Name) and node.name in rules.params:
        node = Constant(rules.params[node.name].value)
    if isinstance(node, Constant):
        return lambda _: node.value
    if isinstance(node, Name):
        return lambda state: get(state, node.name)
    operator, operands = OPERATORS[node.operator], [_python(operand, rules) for operand in node.operands]
    # A world decides for a crowd each turn, so the common shapes build no list and skip what cannot matter.
    match node.operator, operands:
        case "and", _:
            return functools.reduce(lambda left, right: lambda state: left(state) and right(state), operands)
        case "or", _:
            return functools.reduce(lambda left, right: lambda state: left(state) or right(state), operands)
        case _, [only]:
            return lambda state: operator(only(state))
        case _, [left, right]:
            return lambda state: operator(left(state), right(state))
    return lambda state: operator(*[operand(state) for operand in operands])


def _javascript_rule(index: int, rule: Rule, rules: Rules, actions: Sequence[str]) -> str:
    def listed(*texts: str) -> str:
        return ", ".join(_javascript(parse(text), rules) for text in texts)

    def decision(action: object) -> str:
        return f"return operators.decision({index}, {action}, {listed(*rule.at or ('None', 'None'))});"

    if rule.choose:
        chosen = f"{[actions.index(name) for name in rule.choose]}[best]"
        body = f"const best = operators.highest({listed(*rule.choose.values())}); if (best >= 0) {decision(chosen)}"
    else:
        body = decision(actions.index(str(rule.do)))
    return f"if (operators.truthy({listed(rule.when or 'True')})) {{ {body} }}"


def _javascript(node: Node, rules: Rules) -> str:
    if isinstance(node, Constant):
        return json.dumps(node.value)
    if isinstance(node, Name):
        return f"operators.get({'params' if node.name in rules.params else 'state'}, {json.dumps(node.name)})"
    return f"operators.{node.operator}({', '.join(_javascript(operand, rules) for operand in node.operands)})"
