"""The rules' weights: the params that they multiply a field of the state by."""

import re
from collections.abc import Iterator

from ibgamer.policy.expression import Call, Node, names, parse
from ibgamer.policy.rules import Policy, Rules


def weights(rules: Rules) -> list[str]:
    """Those of the values in `choose`. A param in a condition may as well be a time or a margin that features need."""
    params = rules.params.keys()

    def factors(node: Node) -> Iterator[str]:
        if isinstance(node, Call):
            if node.operator in ("multiply", "divide") and set(names(node)) - params:
                for operand in node.operands:
                    yield from (used if (used := set(names(operand))) <= params else ())
            for operand in node.operands:
                yield from factors(operand)

    found = {name for rule in rules.rules for text in (rule.choose or {}).values() for name in factors(parse(text))}
    return [name for name in params if name in found]


def weights_named(policy: Policy) -> list[str]:
    """The weights that the extractor's code names, if it names `params` too. Only play can show that it uses them."""
    words = set(re.findall(r"\w+", re.sub(r"(?m)//.*|/\*[^*]*\*+(?:[^/*][^*]*\*+)*/", "", policy.extractor)))
    return [name for name in weights(policy.rules) if name in words] if "params" in words else []
