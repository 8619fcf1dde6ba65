"""Rules put into words, for an engine that reads."""

from ibgamer.policy import Rule, Rules
from ibgamer.policy.expression import Constant, Name, Node, parse

_JOINED = {
    "and": "and",
    "or": "or",
    "add": "plus",
    "subtract": "minus",
    "multiply": "times",
    "divide": "divided by",
    "modulo": "modulo",
    "power": "to the power",
    "equal": "equals",
    "unequal": "is not",
    "less": "is less than",
    "atMost": "is at most",
    "greater": "is more than",
    "atLeast": "is at least",
    "in": "is in",
    "notIn": "is not in",
    "is": "is",
    "isNot": "is not",
}
_PHRASES = {
    "not": "not {}",
    "negate": "minus {}",
    "number": "{}",
    "if": "{1} if {0}, otherwise {2}",
    "floorDivide": "{} divided by {}, rounded down",
    "ceil": "{} rounded up",
    "floor": "{} rounded down",
    "round": "{} rounded",
    "clamp": "{} held between {} and {}",
}
_NOUNS = {
    "abs": "absolute value",
    "sqrt": "square root",
    "hypot": "hypotenuse",
    "len": "length",
    "min": "least",
    "max": "greatest",
}


def rules_in_words(rules: Rules, idle: str) -> str:
    """A numbered line for each rule, with the params' values in place of their names."""
    lines = [f"{number}. {_rule(rule, rules)}" for number, rule in enumerate(rules.rules, 1)]
    return "\n".join([*lines, f'{len(lines) + 1}. Otherwise choose "{idle}".'])


def _rule(rule: Rule, rules: Rules) -> str:
    scores = "; ".join(f'"{name}" is worth {_words(parse(text), rules)}' for name, text in (rule.choose or {}).items())
    outcome = f"choose the action that is worth the most ({scores})" if scores else f'choose "{rule.do}"'
    condition = f"If {_words(parse(rule.when), rules)}," if rule.when else "In any case,"
    return " ".join([f"{condition} {outcome}.", *(rule.why or "").split()])


def _words(node: Node, rules: Rules, nested: bool = False) -> str:
    if isinstance(node, Name) and node.name in rules.params:
        node = Constant(rules.params[node.name].value)
    if isinstance(node, Name):
        return node.name
    if isinstance(node, Constant):
        if isinstance(node.value, str):
            return f'"{node.value}"'
        return "null" if node.value is None else str(node.value).lower().removesuffix(".0")
    parts = [_words(operand, rules, nested=True) for operand in node.operands]
    if node.operator == "get":
        key = node.operands[1]
        named = isinstance(key, Constant) and isinstance(key.value, str) and key.value.isidentifier()
        return f"{parts[0]}.{parts[1][1:-1]}" if named else f"{parts[0]}[{parts[1]}]"
    if node.operator == "list":
        return f"[{', '.join(parts)}]"
    if node.operator == "chain":
        links = range(1, len(parts), 2)
        text = " and ".join(f"{parts[at - 1]} {_JOINED[parts[at][1:-1]]} {parts[at + 1]}" for at in links)
    elif node.operator in _JOINED:
        text = f" {_JOINED[node.operator]} ".join(parts)
    elif node.operator in _PHRASES:
        text = _PHRASES[node.operator].format(*parts)
    else:
        text = f"the {_NOUNS.get(node.operator, node.operator)} of {' and '.join(parts)}"
    return f"({text})" if nested else text
