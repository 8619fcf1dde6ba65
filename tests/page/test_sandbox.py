"""An extractor is untrusted. It sees its raw input and nothing else, and cannot hold up a run."""

import pytest
from support.games import hurdles, policy, write_game

from ibgamer.errors import PolicyError
from ibgamer.library.registry import find_game
from ibgamer.runtime import Job, Options, Pool, make_plan

SECRET_PAGE = """<meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline'">
<script>window.secret = 4242; const dice = [];
requestAnimationFrame(function frame() { dice.push(Math.random()); requestAnimationFrame(frame); });</script>"""

# Each gives a value that must hold nothing of the page.
REACHES = {
    "globals": "[typeof secret, window.secret, globalThis.secret]",
    "parents": "[window.top?.secret, window.parent?.secret, window.frameElement?.ownerDocument, window.opener]",
    "constructors": "[raw, memory, info, Math.random].map((x) => x?.constructor.constructor('return this')().secret)",
    "caller": "extract.caller.constructor('return secret')()",
    "sloppy caller": "Function('return arguments.callee.caller.constructor(\"return secret\")()')()",
    "stack frames": """(Error.prepareStackTrace = (_, frames) => frames.map((f) => f.getThis()?.secret ??
        f.getFunction()?.constructor('return secret')()), new Error().stack)""",
    "document": "[document.defaultView.top.secret, document.createElement('iframe')]",
    "evaluation": "(function () {}).constructor('return this')().top.secret",
}
ABSENT = (
    "Date performance Temporal Intl fetch XMLHttpRequest WebSocket Worker Image navigator crypto setTimeout Atomics"
)


def session_of(pool, extractor, game=None, seed=1):
    game = game or write_game("secret", SECRET_PAGE, score="secret")
    return pool.session(Job(make_plan(game, "random").with_policy(policy(extractor)), seed))


def state_of(pool, value):
    source = f"function extract(raw, memory, info) {{ try {{ return {{got: {value}}}; }} catch {{ return {{}}; }} }}"
    return session_of(pool, source).run(2).state


@pytest.mark.parametrize("reach", REACHES)
def test_the_game_is_out_of_reach(pool, reach):
    assert "4242" not in str(state_of(pool, REACHES[reach]))


def test_there_is_no_clock_and_no_network(pool):
    assert state_of(pool, f"{ABSENT.split()}.filter((name) => globalThis[name])") == {"got": []}
    assert state_of(pool, "[document.lastModified, document.timeline, document.cookie]") == {"got": [None] * 3}


@pytest.mark.parametrize(
    "hook", ["throw { toString: peek }", "return { toJSON: peek }", "return { get x() { return peek(); } }"]
)
def test_what_it_throws_or_returns_cannot_look_up_the_stack(pool, hook):
    peek = (
        "Function(`try { return {x: arguments.callee.caller.constructor('return secret')()}; } catch { return {}; }`)"
    )
    try:
        seen = session_of(pool, f"const peek = {peek}; function extract() {{ {hook}; }}").timestep.state
    except PolicyError as error:
        seen = error
    assert "4242" not in str(seen)


def test_its_chance_is_seeded_and_apart_from_the_games(pool):
    game = write_game("dice", SECRET_PAGE, perception={"read": "dice"})

    def rolled(value, seed=1):
        return session_of(pool, f"function extract(dice) {{ return {{dice, own: {value}}}; }}", game, seed).run(3).state

    rolling, idle = rolled("Math.random()"), rolled("0")
    assert rolling == rolled("Math.random()") != rolled("Math.random()", seed=2)
    assert rolling["dice"] == idle["dice"] and rolling["own"] not in rolling["dice"]


def test_changing_its_raw_input_changes_nothing_in_the_game(pool):
    game = write_game("mutable", "<script>const box = {x: 1}</script>", perception={"read": "box"}, score="box.x")
    assert session_of(pool, "function extract(raw) { raw.x = 99; return {}; }", game).run().score == 1


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("function extract() {\n return nothing.x; }", r"nothing is not defined \(line 2\)"),
        ("function extract( {", "SyntaxError"),
        ("const other = 1;", "no function named extract"),
        ("function extract() {}", "returned nothing"),
        ("function extract() { return [1]; }", "return an object"),
        ("function extract() { return { x: 'x'.repeat(1e6) }; }", "the limit is 16384"),
        ("function extract() { const a = {}; a.a = a; return a; }", "circular"),
        ("function extract() { return extract(); }", "stack"),
    ],
)
def test_a_broken_extractor_is_told_why(pool, source, cause):
    with pytest.raises(PolicyError, match=cause):
        session_of(pool, source)


RUNAWAYS = {
    "loop": "for (;;);",
    "promise jobs": "(async () => { for (;;) await 0; })(); return {};",
    "typed arrays": "for (const kept = []; ; ) kept.push(new Uint8Array(1 << 26).fill(1));",
    "heap": "for (const kept = []; ; ) kept.push(Array(1 << 20).fill(0.5));",
}


@pytest.mark.parametrize("kind", RUNAWAYS)
def test_a_runaway_extractor_is_stopped_and_the_next_one_plays(kind):
    with Pool(Options(offline=True)) as pool:
        with pytest.raises(PolicyError, match="extractor"):
            session_of(pool, f"function extract() {{ {RUNAWAYS[kind]} }}", hurdles()).run()
        assert session_of(pool, "function extract() { return {ok: 1}; }", hurdles()).timestep.state == {"ok": 1}


def test_the_realm_is_not_taken_for_a_frame_of_the_game(pool):
    session = session_of(pool, "function extract(raw) { return {draws: raw.draws.length}; }", find_game("dino"))
    assert session.run(3).state["draws"] > 0 and session.result().errors == ()
