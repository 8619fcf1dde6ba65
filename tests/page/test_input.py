"""What input does that depends on time or on a gesture, and so has no judge in test_input_matches_chromium.py."""

import itertools
from pathlib import Path

import pytest
from support.games import write_game
from support.sites import serving

from ibgamer.errors import InputError
from ibgamer.policy import Decision
from ibgamer.runtime import Job, check, make_plan

CANVAS = """<body style="margin: 0"><canvas id="c" width="400" height="300"></canvas><script>
  const log = [];
  const hear = (types, say = (event) => event.type) =>
    types.split(" ").forEach((type) => document.addEventListener(type, (event) => log.push(say(event))));
</script>"""
CLICK = {"click": [0.1, 0.1]}


@pytest.fixture
def logged(pool):
    """What a script logs after the `start` steps and then each action in turn."""

    numbers = itertools.count()

    def play(script, *actions, html="", **keys):
        named = {"wait": {}} | {f"a{at}": action for at, action in enumerate(actions)}
        page = f"{CANVAS}{html}<script>{script}</script>"
        game = write_game(f"page{next(numbers)}", page, actions=named, **{"tick": 200, "seconds": 20} | keys)
        forced = {at: Decision((at + 1) % len(named)) for at in range(len(named))}
        session = pool.session(Job(make_plan(game, "random"), 1, forced=forced))
        session.run(len(named))
        assert session.page_errors() == ()
        return session.evaluate("log")

    return play


def test_only_the_last_held_key_repeats_from_half_a_second_on(logged):
    say = "hear('keydown', (e) => `${e.key} ${e.repeat} ${Math.round(e.timeStamp)}`)"
    log = logged(say, {"hold": "a"}, {"hold": ["a", "Shift", "b"]}, {"hold": "a"}, tick=550)
    assert log == [
        *("a false 0", "a true 500", "a true 533"),
        *("Shift false 550", "B false 550", "B true 1050", "B true 1083"),
    ]


def test_two_quick_clicks_in_one_place_are_a_double_click(logged):
    log = logged("hear('click dblclick', (e) => e.type + e.detail)", CLICK, CLICK, {}, {}, CLICK, {"click": [0.2, 0.1]})
    assert log == ["click1", "click2", "dblclick2", "click1", "click1"]


def test_typing_replaces_what_a_field_holds_and_enter_submits_its_form(logged):
    form = '<form id="f"><input id="n" value="Anonymous" required autofocus></form>'
    script = "f.onsubmit = (event) => (event.preventDefault(), log.push(n.value))"
    assert logged(script, html=form, start=[{"type": "Zoe\u0308 007!"}, {"press": "Enter"}]) == ["Zoë 007!"]


def test_tab_moves_the_focus_and_a_hidden_button_loses_it(logged):
    buttons = '<button id="one">1</button><button id="two">2</button>'
    script = "one.focus(); hear('click', (e) => (e.target.hidden = true, e.target.id))"
    assert logged(script, {"press": "Tab"}, {"press": "Space"}, {"press": "Enter"}, html=buttons) == ["two"]


def test_pointer_lock_needs_a_gesture_and_then_reports_only_movement_until_escape(logged):
    script = """
        c.requestPointerLock().catch((error) => log.push(error.name));
        c.onclick = () => c.requestPointerLock().then(() => log.push(Math.round(performance.now())));
        hear("pointerlockchange", () => document.pointerLockElement === c);
        hear("mousemove", (e) => `${e.clientX} ${e.movementX} ${e.movementY}`);
        hear("keydown")"""
    look = {"move_by": [2000, -5]}
    log = logged(script, {}, CLICK, look, look, {"press": "Escape"}, {"move_by": [7, 0]})
    assert log == ["NotAllowedError", "80 0 0", True, 250, "80 2000 -5", "80 2000 -5", False, "87 7 0"]


def test_full_screen_fills_the_window_after_a_gesture(logged):
    script = """
        c.onclick = () => (document.fullscreenElement ? document.exitFullscreen() : c.requestFullscreen());
        hear("fullscreenchange", () => [c.clientWidth, getComputedStyle(c).order, navigator.userActivation.isActive]);
        log.push(navigator.userActivation.hasBeenActive)"""
    log = logged(script, CLICK, CLICK, html="<style>:fullscreen { order: 3 }</style>")
    assert log == [False, [800, "3", True], [400, "0", True]]


def test_a_draggable_element_is_dropped_where_the_page_accepts_it(logged):
    card = '<div id="card" draggable="true" style="height: 300px"></div>'
    script = """
        card.ondragstart = (event) => event.dataTransfer.setData("text", "ace");
        c.ondragover = (event) => event.preventDefault();
        hear("drop", (e) => `${e.dataTransfer.getData("text")} on ${e.target.id}`);
        hear("dragend click")"""
    drags = [{"drag": [[0.1, 0.9], end]} for end in ([0.1, 0.1], [0.9, 0.9])]
    assert logged(script, *drags, html=card) == ["ace on c", "dragend", "dragend"]


def test_a_drag_runs_to_its_end_while_keys_go_on(logged):
    actions = [{"drag": [[0.1, 0.1], [0.4, 0.1]]}, {"click": [0.2, 0.2], "press": "x"}, {}, {}, {}]
    log = logged("hear('mousedown mouseup keydown', (e) => `${e.type} ${e.key ?? e.clientX}`)", *actions, tick=33)
    assert log == ["mousedown 80", "keydown x", "mouseup 320"]


def test_hover_follows_the_layout_and_reaches_a_style_sheet_of_another_origin(logged):
    css = r"@media (min-width:1px){.a\:hover:hover{order:5;animation-name:hover}}"
    script = """
        c.className = "a:hover";
        hear("mouseover", () => [getComputedStyle(c).order, getComputedStyle(c).animationName, c.matches(":hover")]);
        hear("keydown", () => (c.style.marginTop = "200px"))"""
    with serving() as server:
        server.files["/a.css"] = css
        link = f'<link rel="stylesheet" href="{server.url}/a.css">'
        log = logged(script, {"move": [0.1, 0.1]}, {"press": "x"}, html=link)
    assert log == [["5", "hover", True], "200px", ["0", "none", False]]


def test_a_legacy_wheel_listener_hears_the_wheel_at_the_middle_of_the_window(logged):
    assert logged("hear('mousewheel', (e) => [e.wheelDelta, e.clientX])", start=[{"wheel": -50}]) == [[120, 400]]


def test_only_a_game_that_asks_for_it_sees_a_touch_screen(logged):
    script = """
        log.push("ontouchstart" in window, navigator.maxTouchPoints > 0, matchMedia("(pointer: coarse)").matches);
        hear("touchstart pointerdown", (e) => e.touches?.[0].pageX ?? e.pointerType)"""
    assert logged(script, CLICK, touch=True) == [True, True, True, "touch", 80]
    assert logged(script, CLICK) == [False, False, False, "mouse"]


def test_our_input_is_trusted_and_the_pages_own_events_are_not(logged):
    script = """
        const copy = (event) => Object.assign({}, { isTrusted: event.isTrusted });
        hear("keydown", (event) => copy(event).isTrusted);
        document.dispatchEvent(new KeyboardEvent("keydown"))"""
    assert logged(script, {"press": "x"}) == [False, True]


def test_random_play_with_every_kind_of_input_replays_exactly(pool):
    page = Path(__file__).with_name("input.html").read_text()
    aimed = {kind: {kind: [0.5, 0.5], "aim": True} for kind in ("click", "right_click", "pointer")}
    others = {"drag": {"drag": [[0.55, 0.05], [1, 1]], "aim": True}, "wheel": {"wheel": 40, "move_by": [9, 9]}}
    actions = aimed | others | {key: {"hold": key} for key in ("Space", "Tab", "a")}
    read = {"read": "[log.length, log.at(-1), byId('field').value]"}
    game = write_game("input", page, actions=actions, perception=read, viewport=[400, 300], seconds=3, tick=50)
    assert check(pool, make_plan(game, "random"), [1, 2]).first_difference is None


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"start": [{"type": "one\ntwo"}]}, "one line"),
        ({"start": [{"wheel": 1, "type": "a"}]}, "a step is one of"),
        ({"actions": {"a": {"type": "a"}}}, "type"),
        ({"actions": {"a": {"drag": [[0, 0], [1, 1]], "click": [0, 0]}}}, "at most one of"),
        ({"actions": {"a": {"wheel": 1e9}}}, "wheel"),
    ],
)
def test_an_input_that_cannot_be_sent_is_refused(keys, cause):
    with pytest.raises(InputError, match=cause):
        write_game("page", "", **keys)
