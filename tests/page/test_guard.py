import json

from support.node import call_in_node, needs_node

pytestmark = needs_node

GUARD_ALL = """({ makeGuard }, states) => {
    const guard = makeGuard(["wait", "jump", "left", "move_right", "1"]);
    return states.map((state) => {
        const paths = [];
        return [guard(state, (path) => paths.push(path)), paths];
    });
}"""


def guarded(*states):
    return call_in_node("policy/guard.js", GUARD_ALL, [states])[0]


def test_keys_that_advise_are_stripped_and_lookalikes_stay():
    advice = ["advice", "should_jump", "bestAction", "SHOULD-JUMP", "AIAdvice", "advice2", "shouldjump", "lastAdvice"]
    advice += ["recommended", "Suggested move", "mustDuck", "isOptimal"]
    facts = ["shoulder", "mustard", "bestiary", "target", "safeGap", "actionAgeMs", "nextPipe", "jump", "größe", ""]
    assert guarded(dict.fromkeys(advice + facts, 1)) == [[dict.fromkeys(facts, 1), advice]]


def test_strings_that_name_an_action_are_stripped_however_spelled():
    named = {"plan": "left", "a": " JUMP ", "b": "moveRight", "c": "Move right", "action": "wait", "blast": "left"}
    others = {"kind": "leftover", "side": "on the left", "step": "-1", "count": 1, "empty": ""}
    assert guarded(named | others) == [[others, list(named)]]


def test_a_key_that_states_a_fact_keeps_its_strings_but_not_those_of_objects_inside():
    facts = {"heading": "left", "lastAction": "jump", "ghost_direction": "left", "lastMoves": [["left"], "jump"]}
    assert guarded(facts, {"current": {"plan": "left"}}) == [[facts, []], [{"current": {}}, ["current.plan"]]]


def test_stripping_reaches_any_depth_and_keeps_list_positions():
    state = {"threat": {"advice": {"x": 1}, "x": 2}, "items": [{"plan": "jump"}, 3], "path": ["up", "left", "up"]}
    clean = {"threat": {"x": 2}, "items": [{}, 3], "path": ["up", None, "up"]}
    assert guarded(state) == [[clean, ["threat.advice", "items[].plan", "path[]"]]]


def test_states_that_are_not_objects_are_guarded_too():
    expected = [[None, ["(state)"]], ["calm", []], [None, []], [[None], ["[]"]]]
    assert guarded("Jump", "calm", None, ["jump"]) == expected


def test_a_field_called_proto_is_an_ordinary_field():
    assert guarded({"__proto__": {"advice": 1}}, {"__proto__": "jump"}) == [
        [{"__proto__": {}}, ["__proto__.advice"]],
        [{}, ["__proto__"]],
    ]


def test_nesting_past_the_limit_is_cut_off():
    [[state, paths]] = guarded(json.loads("[" * 200 + '"jump"' + "]" * 200))
    assert (json.dumps(state), paths) == ("[" * 64 + "null" + "]" * 64, ["[]" * 64])


def test_verdicts_hold_after_more_keys_than_are_remembered():
    results = guarded(*({f"cell{n}": f"text{n}", "advice": n} for n in range(3000)))
    assert results == [[{f"cell{n}": f"text{n}"}, ["advice"]] for n in range(3000)]
