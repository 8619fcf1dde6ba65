import json

import pytest

from ibgamer.errors import InputError
from ibgamer.formats import parse_yaml
from ibgamer.policy import Decision, Policy, Rules, fields_read, to_python

ACTIONS = ["wait", "jump", "left", "right"]
STATE = {"x": 7, "on": True, "none": None, "name": "a😀b", "items": [{"y": 1}, {"y": 2}], "empty": {}, "lead": -1}
RULES = """
params:
  lead: {value: 180, min: 0, max: 400}
rules:
  - when: threat and threat.eta_ms < lead
    do: jump
    why: Clear it.
  - choose: {left: left.food, right: right.food}
"""


def read(text):
    return parse_yaml(text, Rules, "rules.yaml")


def holds(condition):
    rules = Rules(params={"lead": {"value": 3, "min": 0, "max": 9}}, rules=[{"when": condition, "do": "jump"}])
    return to_python(rules, ACTIONS)(STATE).action == 1


@pytest.mark.parametrize(
    "condition",
    [
        "lead == 3",
        "-x % 3 == 2 and -x // 2 == -4 and x / 2 == 3.5 and x ** 2 == 49 and 1 // 0.1 == 9",
        "0 < x <= 7 != 8 and not 0 < x < 7",
        "items[-1].y == 2 and items[0]['y'] == 1 and items[2] is None and items[0.5] is None",
        "x / 0 is None and x % 0 is None and 1e308 * 10 is None and sqrt(-1) is None and name + 1 is None",
        "missing.deeper[0] is null and items.length is null and empty.constructor is null",
        "not none < 1 and not none >= 1 and not 'a' < 'b' and none != 0",
        "on + on == 2 and on == 1 and on is true and 1 is not true",
        "len(name) == 3 and name[1] == '😀' and '😀' in name and 'y' in items[0] and x in (6, 7) and x not in none",
        "not empty and not [] and not '' and items and (none or 5) == 5 and (1 if empty else 2) == 2",
        "round(2.5) == 2 and round(-3.5) == -4 and floor(-0.5) == -1 and ceil(0.1) == 1 and sign(-x) == -1",
        "min(x, 2) == 2 and max([1, x]) == 7 and min(x, none) is None and max([]) is None and sum([]) == 0",
        "hypot(3, 4) == 5 and clamp(x, 0, 5) == 5 and abs(-x) == 7 and [x, 1] == [7, 1]",
        "x > 1  # a comment\nand x < 9",
    ],
)
def test_expressions_mean_what_the_manual_says(condition):
    assert holds(condition)
    assert not holds(f"not ({condition}\n)")


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("a && b", "`and` for `&&`"),
        ("a \N{EN DASH} 1", "Retype the en dash"),
        ("a\xa0< 1", "Retype the no-break space"),
        ("a = 1", "cannot parse"),
        ("a) or (b", "cannot parse"),
        ("a\0", "cannot parse"),
        ("a, b", "is a list"),
        (" ", "empty"),
        ("open('f')", "unknown function 'open'"),
        ("flor(a)", "Did you mean 'floor'?"),
        ("abs(a, b)", "takes 1 argument, not 2"),
        ("Math.abs(a)", "`Math.abs(a)` is not allowed"),
        ("min(*a)", "not allowed"),
        ("max(a, key=b)", "not allowed"),
        ("len([i for i in a])", "not allowed"),
        ("a[1:]", "not allowed"),
        ("a & b", "not allowed"),
        ("f'{a}'", "not allowed"),
        ("a is 3", "Use `==`"),
        ("a ** b", "whole number"),
        ("1e999", "too large"),
        ("eta_\N{MICRO SIGN}s", "plain letters"),
        ("-" * 900 + "a", "nested over 50"),
        ("(" * 400 + "a" + ")" * 400, "cannot parse"),
        ("a or " * 300 + "a", "over 1000 characters"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_bad_expression_is_named_with_its_file_rule_and_cause(condition, cause):
    with pytest.raises(InputError, match=r"^rules.yaml: rules\[1\].when: .*$") as caught:
        read(json.dumps({"rules": [{"do": "wait"}, {"when": condition, "do": "jump"}]}))
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rules: [{when: a}]", "rules[0]: a rule needs either `do` or `choose`"),
        ("rules: [{do: jump, choose: {left: 1}}]", "not both"),
        ("rules: [{choose: {left: 1 +}}]", "rules[0].choose.left: cannot parse"),
        ("rules: [{do: jump, at: [1]}]", "rules[0].at[1]: is missing"),
        ("rules:\n- when: ! threat\n  do: jump", "line 2: a value cannot start with `!`"),
        ("rules: []\nparams: {a: {value: 5, min: 0, max: 1}}", "params.a: needs min <= value <= max"),
        ("rules: []\nparams: {a-b: {value: 0, min: 0, max: 1}}", "params.a-b: a rule could not use this name"),
        ("rules: [" + "{do: jump}," * 201 + "]", "at most 200"),
        ("rules: [&r {do: jump, when: " + "a" * 900 + "}" + ", *r" * 60 + "]", "total over 50,000"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_rules_file_says_what_is_wrong(text, cause):
    with pytest.raises(InputError) as caught:
        read(text)
    assert cause in str(caught.value)


def test_the_first_match_decides_and_choose_takes_the_highest_eligible_value():
    decide = to_python(read(RULES), ACTIONS)
    assert decide({"threat": {"eta_ms": 100}, "left": {"food": 1}}) == Decision(1, 0)
    assert decide({"left": {"food": 1}, "right": {"food": 2}}) == Decision(3, 1)
    assert decide({"left": {"food": 2}, "right": {"food": 2}}) == Decision(2, 1)
    assert decide({"left": {"food": False}, "right": {"food": -5}}) == Decision(3, 1)
    assert decide({"left": {"food": "lots"}}) == decide(None) == Decision(0)


def test_aim_is_clamped_and_needs_two_numbers():
    decide = to_python(read("params:\nrules: [{when: true, do: jump, at: [x, 0.5]}]"), ACTIONS)
    assert [decide({"x": x}).at for x in (0.25, 7, -1, None)] == [(0.25, 0.5), (1, 0.5), (0, 0.5), None]


def test_fields_read_leaves_out_params_and_nested_fields():
    assert fields_read(read(RULES)) == {"threat", "left", "right"}


def test_the_hash_follows_play_and_nothing_else():
    def digest(old="", new="", extractor="a\nb"):
        return Policy(extractor, read(RULES.replace(old, new))).hash

    same = [digest("Clear", "Hop"), digest("400", "500"), digest(extractor="\ufeffa\r\nb")]
    same += [digest("rules:", "extractor: 2\nrecord: {author: me}\nrules:")]
    assert set(same) == {digest()}
    swapped = digest("left: left.food, right: right.food", "right: right.food, left: left.food")
    other = [digest("180", "181"), digest("<", "<="), digest("rules:", "tick: 50\nrules:"), digest(extractor="c")]
    assert len({digest(), swapped, *other}) == 6


def test_with_params_makes_a_copy_within_range():
    policy = Policy("", read(RULES))
    assert [policy.with_params({"lead": value}).params["lead"] for value in (20, 999)] == [20, 400]
    assert policy.params == {"lead": 180}
    with pytest.raises(InputError, match="Did you mean 'lead'"):
        policy.with_params({"leed": 1})


def test_check_names_an_unknown_action_and_refuses_a_huge_extractor():
    with pytest.raises(InputError, match=r"^v1: rules\[0\].do: unknown action 'jmp'. Did you mean 'jump'\?"):
        Policy("", read(RULES.replace("jump", "jmp"))).check(ACTIONS, "v1")
    with pytest.raises(InputError, match=r"rules\[1\].choose: unknown action 'right'"):
        Policy("", read(RULES)).check(ACTIONS[:3], "v1")
    with pytest.raises(InputError, match="100,000 bytes"):
        Policy("é" * 50_001, read(RULES)).check(ACTIONS, "v1")
