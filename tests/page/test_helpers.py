"""The helpers that extractors share."""

import numpy as np
import pytest
from scipy import ndimage
from support.games import hurdles, policy
from support.node import call_in_node, needs_node

from ibgamer.errors import PolicyError
from ibgamer.runtime import Job, make_plan
from ibgamer.survey.mechanics.experience import Experience, Recording
from ibgamer.survey.mechanics.picking import Pick

pytestmark = needs_node
ROLES = {"player": ["me"], "danger": ["rock"], "reward": ["coin"], "solid": ["wall"], "scenery": ["*"]}
INFO = {"nowMs": 0, "tickMs": 50, "lagMs": 0, "action": "wait", "pending": []}
FALLING = {"x": [0, 0], "y": [1, 2], "yOnGround": [0, 0]}
RUNNER = {
    "size": [10, 10],
    "speeds": {"x": [0, 0], "y": [-10, 20]},
    "edges": {"bottom": [100, "wall"]},
    "actions": {"wait": FALLING, "jump": FALLING | {"yOnGround": [0, -10]}},
}


def canvas(*draws):
    drawn = [{"kind": "image", "image": name, "x": x, "y": y, "w": 10, "h": 10} for name, x, y in draws]
    return {"width": 200, "height": 100, "draws": drawn}


def after_watching(expression, *cases):
    """`expression` of the last `scene` of each case, which is {raws, info, given}."""
    function = f"""({{ helpers }}, {{ raws, info, given, roles }}) => {{
        const memory = {{}};
        const scene = raws.map((raw) => helpers.watch(raw, memory, info, roles)).at(-1);
        return {expression};
    }}"""
    return call_in_node("helpers/v1/index.js", function, [{"info": INFO, "roles": ROLES} | it for it in cases])


def test_a_runner_must_jump_in_time_and_sooner_with_lag():
    def rock_at(x, **info):
        raws = [canvas(("me", 0, 90), ("rock", at, 88)) for at in (x + 10, x)]
        return {"raws": raws, "given": RUNNER, "info": INFO | info}

    look = "helpers.lookAhead(scene, memory, info, given, { horizonMs: 800, marginPx: 0, overlapPx: 0 })"
    cases = rock_at(155), rock_at(25), rock_at(15), rock_at(45), rock_at(45, lagMs=100)
    safe = [[name for name, it in facts.items() if it["safeMs"] == 800] for facts in after_watching(look, *cases)]
    assert safe == [["wait", "jump"], ["jump"], [], ["wait", "jump"], ["jump"]]


def test_paths_go_round_walls_and_stop_where_a_danger_gets_first():
    raw = canvas(("me", 10, 10), ("wall", 20, 10), ("coin", 30, 10), ("rock", 30, 20))
    steps = {"left": [-1, 0], "right": [1, 0], "up": [0, -1]}
    grid = {"cell": 10, "origin": [5, 5], "columns": 4, "rows": 3, "wraps": [], "steps": steps}
    calm = raw | {"draws": raw["draws"][:3]}
    free, hunted = after_watching(
        "helpers.gridMoves(scene, memory, info, given)", *({"raws": [it], "given": grid} for it in (calm, raw))
    )
    assert (free["right"], free["up"]["rewardCells"], free["left"]["rewardCells"]) == (None, 4, 6)
    assert (hunted["up"]["rewardCells"], hunted["up"]["dangerCells"]) == (99, 4)


def test_a_grid_that_wraps_sideways_has_no_way_through_its_top():
    raw = canvas(("me", 0, 0), ("coin", 30, 0))
    steps = {"left": [-1, 0], "up": [0, -1]}
    grid = {"cell": 10, "origin": [5, 5], "columns": 4, "rows": 3, "wraps": ["x"], "steps": steps}
    [facts] = after_watching("helpers.gridMoves(scene, memory, info, given)", {"raws": [raw], "given": grid})
    assert (facts["left"]["rewardCells"], facts["up"]) == (1, None)


def test_a_ball_is_expected_where_its_bounce_takes_it():
    raws = [canvas(("me", 0, 90), ("rock", x, y)) for x, y in ((140, 10), (150, 20))]
    [found] = after_watching('helpers.crossing(scene.player, scene.danger, "x", [5, 195])', {"raws": raws})
    assert found == {"at": 175, "ticks": 6}


def test_the_fields_of_a_read_are_objects():
    read = {"ball": {"x": 5, "y": 6, "radius": 2}, "snake": [[1, 2], [1, 3]], "lives": 3, "name": "x", "gone": None}
    function = "({ helpers }, raw) => helpers.objectsIn(raw).map(({ look, x, y, w }) => [look, x, y, w])"
    assert call_in_node("helpers/v1/index.js", function, [read, None]) == [
        [["ball", 5, 6, 4], ["snake item first", 1.5, 2.5, 1], ["snake item", 1.5, 3.5, 1], ["number lives", 3, 0, 0]],
        [],
    ]


def test_a_version_that_does_not_exist_is_named(pool):
    plan = make_plan(hurdles(seconds=0.1), "random").with_policy(policy("const extract = () => helpers(99);"))
    with pytest.raises(PolicyError, match=r"no helpers\(99\)"):
        pool.episode(Job(plan, 1))


def test_patches_of_pixels_are_the_connected_regions():
    rng, cases, wanted = np.random.default_rng(1), [], []
    for _ in range(100):
        reds = rng.choice(3, rng.integers(1, 12, 2), p=(0.4, 0.4, 0.2))
        data = np.stack([85 * reds, 0 * reds, 0 * reds, 0 * reds], axis=2).ravel().tolist()
        cases.append({"width": reds.shape[1], "height": reds.shape[0], "data": data})
        shades = set(range(3)) - {np.bincount(reds.ravel()).argmax()}
        boxes = [box for shade in shades for box in ndimage.find_objects(ndimage.label(reds == shade)[0])]
        wanted.append(sorted([x.start, y.start, x.stop, y.stop] for y, x in boxes))
    function = """({ helpers }, raw) => helpers.objectsIn({ ...raw, data: Uint8ClampedArray.from(raw.data) })
        .map(({ x, y, w, h }) => [x - w / 2, y - h / 2, x + w / 2, y + h / 2])"""
    assert [sorted(it) for it in call_in_node("helpers/v1/index.js", function, cases)] == wanted


def test_each_action_leaves_its_own_distance_and_a_bound_stops_the_player():
    drift = {"carry": 0, "steps": {"wait": [0, 0], "left": [-10, 0], "right": [10, 0]}, "bounds": [15, 0, 200, 100]}
    case = {"raws": [canvas(("me", 20, 40), ("coin", 120, 40))], "given": drift}
    [facts] = after_watching('helpers.distancesAfter(scene, memory, given, ["reward", "danger"], 4)', case)
    assert {name: it["rewardPx"] for name, it in facts.items()} == {"wait": 100, "left": 110, "right": 70}
    assert facts["wait"]["dangerPx"] == round(np.hypot(200, 100), 2)


def test_a_key_that_acts_as_it_goes_down_must_be_let_go_first():
    flapper = RUNNER | {
        "actions": {"wait": {"x": [0, 0], "y": [1, 2]}, "flap": {"x": [0, 0], "y": [0, -9], "onPress": True}}
    }
    look = "helpers.lookAhead(scene, memory, info, given, { horizonMs: 200, marginPx: 0, overlapPx: 0 }).flap !== null"
    cases = (
        {"raws": [canvas(("me", 0, 40))], "given": flapper, "info": INFO | {"action": it}} for it in ("wait", "flap")
    )
    assert after_watching(look, *cases) == [True, False]


def test_an_animation_of_several_files_is_one_object():
    raws = [canvas((name, x, 40)) for name, x in (("rock", 50), ("stone", 53))]
    roles = {"danger": ["rock", "stone"]}
    assert after_watching("scene.danger.map((it) => it.vx)", {"raws": raws, "roles": roles}) == [[3]]


def test_the_player_is_picked_from_its_twins_as_the_learner_picked_it():
    rng = np.random.default_rng(1)
    boxes = np.column_stack([rng.permutation(6) * 30 + 5, rng.permutation(6) * 15 + 5, rng.permutation(6) + 4]).tolist()
    draws = [{"kind": "image", "image": "me", "x": x, "y": y, "w": side, "h": side} for x, y, side in boxes]
    rows = np.array(
        [[0, 0, at, x + side / 2, y + side / 2, side, side, 0, 0, 0] for at, (x, y, side) in enumerate(boxes)]
    )
    seen = Experience([Recording(1, 0, True, False, ["me"], rows, [0], [(0, 0)], np.zeros(1), [(0, 0)], (200, 100))])
    ways = [
        Pick(which, displays)
        for which in ("first", "last", "largest", "left", "right", "top", "bottom")
        for displays in ((), (tuple(rows[0, 3:5]),))
    ]
    function = "({ helpers }, { raw, info, roles, view }) => helpers.watch(raw, {}, info, roles, view).player.x"
    given = {"raw": canvas() | {"draws": draws}, "info": INFO, "roles": ROLES}
    found = call_in_node("helpers/v1/index.js", function, [given | {"view": vars(it)} for it in ways])
    assert found == [seen.x[it.rows(seen, np.arange(6))[0]] for it in ways]


def test_a_picture_drawn_as_tiny_squares_is_one_object():
    places = [(x + left, y) for left in (10, 100) for x in (0, 2, 4) for y in (50, 52)]
    draws = [{"kind": "rect", "color": "#00ff00", "x": x, "y": y, "w": 2, "h": 2} for x, y in places]
    [objects] = call_in_node(
        "helpers/v1/index.js", "({ helpers }, raw) => helpers.objectsIn(raw)", [canvas() | {"draws": draws}]
    )
    assert [(it["look"], it["x"], it["w"]) for it in objects] == [("mosaic #0f0 ~4", 13, 6), ("mosaic #0f0 ~4", 103, 6)]


def test_a_shot_is_aimed_where_it_meets_its_target():
    function = "({ helpers }, it) => helpers.meeting({ x: 0, y: 0 }, it, 10)"
    [place] = call_in_node("helpers/v1/index.js", function, [{"x": 100, "y": 0, "vx": 0, "vy": 2}])
    assert place["y"] / 2 == pytest.approx(np.hypot(place["x"], place["y"]) / 10, abs=0.01)


def test_the_way_to_a_reward_leads_round_a_wall():
    steps = {"wait": (0, 0), "left": (-4, 0), "right": (4, 0), "up": (0, -4), "down": (0, 4)}
    actions = {name: {"x": [0, dx], "y": [0, dy]} for name, (dx, dy) in steps.items()}
    walker = {"size": [10, 10], "speeds": {"x": [-4, 4], "y": [-4, 4]}, "actions": actions}
    walker["edges"] = {"top": [10, "wall"]}
    raw = canvas(("me", 90, 20), ("coin", 120, 10), *(("wall", 100, y) for y in range(0, 80, 10)))
    options = "{ horizonMs: 600, marginPx: 0, overlapPx: 0, routes: given.routes }"
    cases = [{"raws": [raw], "given": {"motion": walker, "routes": it}} for it in (False, True)]
    found = after_watching(
        f"[1, 2, 3].map(() => helpers.lookAhead(scene, memory, info, given.motion, {options}))[2]", *cases
    )
    straight, routed = ({name: it["rewardPx"] for name, it in facts.items()} for facts in found)
    assert straight["up"] < straight["down"]
    assert min(routed, key=routed.get) == "down"


def test_what_tiles_have_painted_over_is_no_object():
    tiles = [{"kind": "rect", "color": "#222222", "x": x, "y": 0, "w": 49, "h": 99} for x in range(0, 200, 50)]
    old, new = canvas(("me", 45, 0), ("me", 48, 0))["draws"]
    [objects] = call_in_node(
        "helpers/v1/index.js",
        "({ helpers }, raw) => helpers.objectsIn(raw)",
        [canvas() | {"draws": [old, *tiles, new]}],
    )
    assert [it["x"] for it in objects if it["look"] == "me"] == [53]
