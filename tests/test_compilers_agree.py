import itertools
import json

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from support.node import call_in_node, needs_node

from ibgamer.policy import Rules, to_javascript, to_python
from ibgamer.policy.expression import FUNCTIONS
from ibgamer.policy.operators import OPERATORS

pytestmark = needs_node

ACTIONS = ["wait", "left", "right", '"];throw 1//']
KEYS = ["a", "b", "c", "length", "constructor", "__proto__"]
BINARY = ["+", "-", "*", "/", "//", "%", "and", "or"]
COMPARE = ["==", "!=", "<", "<=", ">", ">=", "in", "not in"]
AWKWARD = [
    *[None, True, False, 0, -0.0, 1, -1, 2, 7, -7, 0.1, 0.5, -0.5, 1.5, 2.5, -2.5, 0.49999999999999994],
    *[1e308, -1e308, 5e-324, 2**53 + 1, 2**53, 4503599627370497.0],
    *["", "a", "1", "length", "__proto__", "é😀a", "😀", "\ud83d", "\ude00"],
    *[[], [0], [False], [1, 2.5, -3], [1, None], [[1], "a"], [1e308, 1e308, -1e308]],
    *[{}, {"a": 1}, {"a": True}, {"1": 2, "length": 0}, {"__proto__": {"a": 1}}],
]

numbers = st.integers(-4, 4) | st.floats(-10, 10) | st.floats(allow_nan=False, allow_infinity=False)
values = st.recursive(
    numbers | st.sampled_from(AWKWARD),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=4,
)
states = st.fixed_dictionaries({"a": numbers, "b": numbers, "c": values}) | values


def spelled(template, *parts):
    return st.tuples(*parts).map(lambda filled: template.format(*filled))


def compound(inner):
    compare = st.sampled_from(COMPARE)
    return st.one_of(
        spelled("({} {} {})", inner, st.sampled_from(BINARY + COMPARE), inner),
        spelled("({} {} {} {} {})", inner, compare, inner, compare, inner),
        spelled("({} if {} else {})", inner, inner, inner),
        spelled("({}({}))", st.sampled_from(["not ", "-", "abs", "round", "floor", "len", "sqrt", "sum"]), inner),
        spelled("{}({}, {})", st.sampled_from(["min", "max", "hypot"]), inner, inner),
        spelled("({}).{}", inner, st.sampled_from(KEYS)),
        spelled("({})[{}]", inner, inner),
        spelled("({} in [{}, {}])", inner, inner, inner),
    )


atoms = st.sampled_from([*KEYS, "a", "b", "lead", "null", "true", "'a'", "'😀'", "0", "-1", "0.3"])
expressions = st.recursive(atoms, compound, max_leaves=6)
rule = st.one_of(
    st.fixed_dictionaries({"do": st.sampled_from(ACTIONS), "when": expressions}),
    st.fixed_dictionaries(
        {
            "choose": st.dictionaries(st.sampled_from(ACTIONS), expressions, min_size=1),
            "at": st.tuples(expressions, expressions),
        },
        optional={"when": expressions},
    ),
)


def assert_same_decisions(cases):
    """Returns how many of the decisions came from a rule."""
    cases = [(Rules(params={"lead": {"value": 0.25, "min": 0, "max": 1}}, rules=r), batch) for r, batch in cases]
    in_javascript = call_in_node(
        "policy/operators.js",
        "({ operators }, [source, states]) => states.map((0, eval)(source)(operators, { lead: 0.25 }))",
        [[to_javascript(rules, ACTIONS), batch] for rules, batch in cases],
    )
    fired = 0
    for (rules, batch), answers in zip(cases, in_javascript, strict=True):
        decide = to_python(rules, ACTIONS)
        for state, answer in zip(batch, answers, strict=True):
            made = decide(state)
            expected = None if made.rule is None else [made.rule, made.action, *(made.at or (None, None))]
            assert answer == expected, (rules.rules, state)
            fired += made.rule is not None
    return fired


def test_random_rules_decide_alike_on_random_states():
    cases = []

    @settings(
        max_examples=250, derandomize=True, deadline=None, phases=[Phase.generate], suppress_health_check=HealthCheck
    )
    @given(st.lists(rule, min_size=1, max_size=3), st.lists(states, min_size=1, max_size=4))
    def collect(rules, batch):
        cases.append((rules, batch))

    collect()
    everyone = [state for _, batch in cases[::10] for state in batch]
    assert assert_same_decisions([(rules, batch + everyone) for rules, batch in cases]) > 1000


def test_every_form_of_expression_decides_alike():
    forms = [f"a {op} b" for op in BINARY + COMPARE] + ["+a", "-a", "a ** 3", "a is None", "a is not true", "a[b]"]
    forms += [f"{name}({', '.join('aba'[:fewest])})" for name, (fewest, _) in FUNCTIONS.items()]
    batch = [{"a": a, "b": b} for a, b in itertools.product(AWKWARD[::4], repeat=2)]
    cases = [([{"when": form, "do": "left", "at": [form, "lead"]}], batch) for form in forms]
    assert assert_same_decisions(cases) > 1000


def as_doubles(value):
    """Text that tells true from 1, and every bit of a number but the sign of zero."""
    return json.dumps(
        json.loads(json.dumps(value), parse_int=float, parse_float=lambda x: float(x) + 0), sort_keys=True
    )


def test_every_operator_gives_the_same_value_to_the_last_bit():
    one = ["number", "not", "negate", *(name for name, (fewest, _) in FUNCTIONS.items() if fewest == 1)]
    special = {"if": [AWKWARD, [1], [2]], "clamp": [AWKWARD, [0, None, 3], [1, "a"]], "power": [AWKWARD, range(9)]}
    special |= {"is": [AWKWARD, AWKWARD[:3]], "isNot": [AWKWARD, AWKWARD[:3]]}
    special |= {"chain": [AWKWARD[:8], ["less", "equal"], AWKWARD[:8], ["atLeast"], AWKWARD[:8]]}
    special |= {name: [AWKWARD] for name in one}
    calls = [[name, args] for name in OPERATORS for args in itertools.product(*special.get(name, [AWKWARD] * 2))]
    calls += [[name, args] for name in ("min", "max") for args in itertools.product(AWKWARD, repeat=2)]
    # An undefined or infinite result would pass for null in JSON.
    run = """({ operators }, [name, args]) => {
        const value = operators[name](...args);
        return value === undefined || (typeof value === "number" && !isFinite(value)) ? "not JSON" : value;
    }"""
    for (name, args), answer in zip(calls, call_in_node("policy/operators.js", run, calls), strict=True):
        expected = OPERATORS[name](*args)
        if not (answer is expected or (type(answer) is type(expected) is float and answer == expected)):
            assert as_doubles(answer) == as_doubles(expected), (name, args)


def test_text_in_a_rule_stays_text():
    text = '"); throw 1; // `${x}` </script> \\ \u2028'
    rules = [{"when": f"a == {text!r}", "do": ACTIONS[3], "why": "*/ throw 1"}]
    assert assert_same_decisions([(rules, [{"a": text}, {"a": ""}])]) == 1
