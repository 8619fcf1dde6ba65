"""What `gridMoves` takes for walls and dangers."""

import random

import numpy as np
from support.node import call_in_node, needs_node

pytestmark = needs_node
STEPS = {"left": [-1, 0], "right": [1, 0], "up": [0, -1], "down": [0, 1]}
GRID = {"cell": 5, "origin": [2.5, 2.5], "columns": 4, "rows": 3, "wraps": [], "steps": STEPS}
COLORS = {"me": (255, 255, 0), "wall": (0, 0, 255), "coin": (255, 255, 255), "ghost": (255, 0, 0)}
ROLES = {
    "player": ["me", "#ff0"],
    "solid": ["wall", "#00f"],
    "reward": ["coin", "#fff"],
    "danger": ["*"],
}
MOVES = """({ helpers }, { raws, grid, roles, action }) => {
    const memory = {};
    return raws.map((raw, tick) => {
        const info = { nowMs: 100 * tick, tickMs: 100, action };
        if (raw.data) raw.data = Uint8ClampedArray.from(raw.data);
        const scene = helpers.watch(raw, memory, info, roles, { still: ["solid", "reward"] });
        return helpers.gridMoves(scene, memory, info, grid);
    });
}"""


def moves(*cases):
    """The facts at each tick of each case."""
    return call_in_node("helpers/v1/index.js", MOVES, [{"grid": GRID, "roles": ROLES} | it for it in cases])


def drawn(*boxes):
    draws = [dict(zip(("image", "x", "y", "w", "h"), box, strict=True), kind="image") for box in boxes]
    return {"width": 20, "height": 15, "draws": draws}


def picture(*boxes):
    data = np.zeros((15, 20, 4), int)
    for name, x, y, w, h in boxes:
        data[y : y + h, x : x + w, :3] = COLORS[name]
    return {"width": 20, "height": 15, "data": data.ravel().tolist()}


def test_a_wall_between_two_cells_bars_the_way_both_ways():
    wall = ("wall", 5, 0, 1, 10)
    west, east = (("me", 1, 1, 3, 3), ("coin", 7, 2, 1, 1)), (("me", 6, 1, 3, 3), ("coin", 2, 2, 1, 1))
    for show in (drawn, picture):
        [first], [second] = moves({"raws": [show(wall, *west)]}, {"raws": [show(wall, *east)]})
        assert (first["right"], second["left"]) == (None, None)
        assert (first["down"]["rewardCells"], second["down"]["rewardCells"]) == (5, 5)


def test_a_maze_is_the_same_in_boxes_and_in_a_picture():
    rng, mazes = random.Random(1), []
    walls = [("wall", 5 * column, 5 * row, 1, 5) for column in range(1, 4) for row in range(3)]
    walls += [("wall", 5 * column, 5 * row, 5, 1) for column in range(4) for row in range(1, 3)]
    for _ in range(100):
        (x, y), coin, full = rng.sample([(5 * column, 5 * row) for column in range(4) for row in range(3)], 3)
        things = ("me", x + 1, y + 1, 3, 3), ("coin", coin[0] + 2, coin[1] + 2, 1, 1), ("wall", *full, 5, 5)
        mazes.append([*rng.sample(walls, rng.randint(0, 6)), *things])
    boxes, pictures = (moves(*({"raws": [show(*maze)]} for maze in mazes)) for show in (drawn, picture))
    assert boxes == pictures


def test_a_step_that_gets_nowhere_is_given_up():
    case = {"raws": [drawn(("me", 1, 1, 3, 3), ("coin", 7, 2, 1, 1))] * 5, "action": "right"}
    patient, impatient = moves(case, case | {"grid": GRID | {"stuckMs": 300}})
    assert [it["right"] is None for it in patient] == [False] * 5
    assert [it["right"] is None for it in impatient] == [False] * 3 + [True] * 2
    assert (patient[-1]["down"]["rewardCells"], impatient[-1]["down"]["rewardCells"]) == (3, 3)


def test_a_patch_is_a_danger_from_its_first_move_until_it_has_rested_for_a_second():
    [ticks] = moves({"raws": [picture(("me", 1, 1, 3, 3), ("ghost", x, 1, 3, 3)) for x in [17] * 2 + [16] * 13]})
    assert [it["right"]["dangerCells"] for it in ticks] == [99] * 2 + [2] * 11 + [99] * 2


def test_patches_of_two_colours_are_never_one_object():
    follow = """({ helpers }, raws) => {
        const memory = {};
        const objects = (raw) => helpers.objectsIn({ ...raw, data: Uint8ClampedArray.from(raw.data) });
        return raws.map((raw) => helpers.track(objects(raw), memory, 20)[0].age);
    }"""
    raws = [picture((name, 1, 1, 4, 4)) for name in ("ghost", "ghost", "wall")]
    assert call_in_node("helpers/v1/index.js", follow, [raws]) == [[0, 1, 0]]
