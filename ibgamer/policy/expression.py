"""Parses the rules' expressions, a subset of Python, into calls of the operators that both compilers share."""

import ast
import functools
import sys
import unicodedata
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from ibgamer.errors import suggestion

MAX_LENGTH = 1000
MAX_DEPTH = 50
MAX_POWER = 8

WORDS = {"true": True, "false": False, "null": None}
# The fewest and the most arguments of each function.
FUNCTIONS = {
    **dict.fromkeys(("abs", "ceil", "floor", "len", "round", "sign", "sqrt", "sum"), (1, 1)),
    "clamp": (3, 3),
    "hypot": (2, 2),
    "max": (1, MAX_LENGTH),
    "min": (1, MAX_LENGTH),
}
_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.Div: "divide",
    ast.FloorDiv: "floorDivide",
    ast.Mod: "modulo",
    ast.USub: "negate",
    ast.UAdd: "number",
    ast.Not: "not",
    ast.And: "and",
    ast.Or: "or",
    ast.Eq: "equal",
    ast.NotEq: "unequal",
    ast.Lt: "less",
    ast.LtE: "atMost",
    ast.Gt: "greater",
    ast.GtE: "atLeast",
    ast.In: "in",
    ast.NotIn: "notIn",
    ast.Is: "is",
    ast.IsNot: "isNot",
}
_HABITS = {"&&": "and", "||": "or", "===": "==", "!==": "!=", "?.": ".", "?": "A if TEST else B"}


@dataclass(frozen=True)
class Constant:
    value: float | str | bool | None


@dataclass(frozen=True)
class Name:
    """A param, or else a field of the state."""

    name: str


@dataclass(frozen=True)
class Call:
    """An operator with its operands. None has effects or fails, so even `and` and `if` may evaluate them all."""

    operator: str
    operands: tuple["Node", ...]


Node = Constant | Name | Call


@functools.lru_cache(maxsize=4096)
def parse(text: str) -> Node:
    """The tree of an expression, or a ValueError that says what is wrong with it."""
    if not text.strip():
        raise ValueError("the expression is empty")
    if len(text) > MAX_LENGTH:
        raise ValueError(f"the expression is over {MAX_LENGTH} characters. Move some of it into the extractor")
    # Python would quietly read such a name as another one.
    for char in text:
        if f"_{char}".isidentifier() and not unicodedata.is_normalized("NFKC", char):
            raise ValueError(f"{char!r} cannot be used in an expression. Spell it in plain letters")
    try:
        with warnings.catch_warnings(action="ignore"):
            # Brackets let it span lines. Trying both kinds shows up a stray one, as in `a) or (b`.
            ast.parse(f"[{text}\n]", mode="eval")
            tree = ast.parse(f"({text}\n)", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise ValueError(f"cannot parse {text!r:.120}. {_remedy(text)}") from None
    if isinstance(tree, ast.Tuple | ast.List):
        raise ValueError(f"{text!r:.120} is a list, not a condition or a number. Join conditions with `and` or `or`")
    return _convert(tree, 0)


def names(node: Node) -> Iterator[str]:
    if isinstance(node, Name):
        yield node.name
    elif isinstance(node, Call):
        for operand in node.operands:
            yield from names(operand)


def _remedy(text: str) -> str:
    for theirs, ours in _HABITS.items():
        if theirs in text:
            return f"Write `{ours}` for `{theirs}`"
    for char in text:
        if not char.isascii() and not char.isalnum():
            return f"Retype the {unicodedata.name(char, ascii(char)).lower()} in plain ASCII"
    return "Write it as a Python expression"


def _convert(node: ast.expr, depth: int) -> Node:
    if depth > MAX_DEPTH:
        raise ValueError(f"the expression is nested over {MAX_DEPTH} deep. Move some of it into the extractor")

    def call(operator: str, *operands: ast.expr) -> Call:
        return Call(operator, tuple(_convert(operand, depth + 1) for operand in operands))

    match node:
        case ast.Constant(bool() | None as value):
            return Constant(value)
        case ast.Constant(str() as text) if not any("\ud800" <= char <= "\udfff" for char in text):
            return Constant(text)
        case ast.Constant(int() | float() as number):
            if number > sys.float_info.max:
                raise ValueError("a number is too large")
            return Constant(float(number))
        case ast.Name(name):
            return Constant(WORDS[name]) if name in WORDS else Name(name)
        case ast.Attribute(owner, field):
            return call("get", owner, ast.Constant(field))
        case ast.Subscript(owner, index) if not isinstance(index, ast.Slice | ast.Tuple):
            return call("get", owner, index)
        case ast.List(items) | ast.Tuple(items):
            return call("list", *items)
        case ast.IfExp(test, then, otherwise):
            return call("if", test, then, otherwise)
        case ast.BoolOp(op, values):
            return call(_OPERATORS[type(op)], *values)
        case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
            return call(_OPERATORS[type(op)], operand)
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return call(_OPERATORS[type(op)], left, right)
        case ast.BinOp(base, ast.Pow(), exponent):
            # The two languages' `pow` differ in the last bit; repeated multiplication does not.
            if not isinstance(exponent, ast.Constant) or exponent.value not in range(MAX_POWER + 1):
                raise ValueError(f"`**` takes a whole number from 0 to {MAX_POWER}. For a root, use sqrt()")
            return call("power", base, exponent)
        case ast.Compare():
            return call(*_comparison(node))
        case ast.Call(ast.Name(function), arguments, []):
            _check_call(function, len(arguments))
            return call(function, *arguments)
    raise ValueError(f"{_quote(node)} is not allowed in an expression. Compute it in the extractor")


def _comparison(node: ast.Compare) -> tuple[str, *tuple[ast.expr, ...]]:
    operands = [node.left]
    for op, right in zip(node.ops, node.comparators, strict=True):
        if isinstance(op, ast.Is | ast.IsNot) and not _is_word(right):
            raise ValueError("`is` compares only with None, True or False. Use `==`")
        operands += [ast.Constant(_OPERATORS[type(op)]), right]
    if len(node.ops) == 1:
        return (_OPERATORS[type(node.ops[0])], node.left, node.comparators[0])
    # Spelling a chain out with `and` would repeat its middle, and so double in size with each nesting.
    return ("chain", *operands)


def _is_word(node: ast.expr) -> bool:
    if isinstance(node, ast.Name):
        return node.id in WORDS
    return isinstance(node, ast.Constant) and isinstance(node.value, bool | None)


def _check_call(function: str, count: int) -> None:
    if function not in FUNCTIONS:
        raise ValueError(f"unknown function {function!r}. {suggestion(function, sorted(FUNCTIONS))}")
    fewest, most = FUNCTIONS[function]
    if not fewest <= count <= most:
        wanted = f"{'' if fewest == most else 'at least '}{fewest} argument{'' if fewest == 1 else 's'}"
        raise ValueError(f"{function}() takes {wanted}, not {count}")


def _quote(node: ast.expr) -> str:
    try:
        return f"`{ast.unparse(node):.80}`"
    except (RecursionError, ValueError):
        return "a part of it"
