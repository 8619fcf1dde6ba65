"""The helpers that tell what a move would do to a board."""

import itertools
import random

import numpy as np
from scipy import ndimage
from support.node import call_in_node, needs_node

pytestmark = needs_node
STEPS = {"left": [-1, 0], "right": [1, 0], "up": [0, -1], "down": [0, 1]}


def case(rows):
    """A board from rows of faces, in which "." is an empty cell."""
    objects = [
        {"look": "tile", "text": face, "x": 10 * x, "y": 10 * y, "w": 10, "h": 10}
        for y, row in enumerate(rows)
        for x, face in enumerate(row)
        if face != "."
    ]
    return {
        "objects": objects,
        "board": {"origin": [0, 0], "cell": [10, 10], "columns": len(rows[0]), "rows": len(rows)},
    }


def called(expression, cases):
    return call_in_node("helpers/v1/index.js", f"({{ helpers }}, it) => {expression}", cases)


def random_boards(faces):
    rng = random.Random(1)
    return [np.array([[rng.choice(faces) for _ in range(5)] for _ in range(4)]) for _ in range(20)]


def test_groups_are_the_connected_regions_of_a_face():
    boards = random_boards("abc.")
    found = called("helpers.groupsOn(it.objects, it.board)", [case(it.tolist()) for it in boards])
    for board, groups in zip(boards, found, strict=True):
        sizes = [size for face in "abc" for size in np.bincount(ndimage.label(board == face)[0].ravel())[1:]]
        assert [it["size"] for it in groups] == sorted((it for it in sizes if it > 1), reverse=True)


def test_swaps_are_those_that_line_up_three():
    def is_in_line(board, y, x):
        lines = ((board[y], x), (board[:, x], y))
        return any(list(line[max(0, at - back) :][:3]) == [line[at]] * 3 for line, at in lines for back in range(3))

    boards = random_boards("abcd")
    found = called("helpers.swapsOn(it.objects, it.board)", [case(it.tolist()) for it in boards])
    for board, swaps in zip(boards, found, strict=True):
        expected = set()
        for one, other in itertools.combinations(np.ndindex(board.shape), 2):
            after = board.copy()
            after[one], after[other] = board[other], board[one]
            touch = np.abs(np.subtract(one, other)).sum() == 1 and board[one] != board[other]
            if touch and (is_in_line(after, *one) or is_in_line(after, *other)):
                expected.add((one, other))
        assert {tuple((it[end]["y"] // 10, it[end]["x"] // 10) for end in ("to", "from")) for it in swaps} == expected


def test_a_slide_merges_each_pair_once_and_one_that_moves_nothing_has_no_facts():
    [after] = called("helpers.slidesOn(it.objects, it.board, it.steps)", [case(["2222", "...."]) | {"steps": STEPS}])
    assert after["up"] is None
    assert [(after[way]["emptyCells"], after[way]["pairs"]) for way in ("left", "down")] == [(6, 1), (4, 2)]


def test_a_falling_piece_is_turned_then_slid_then_dropped_into_the_gap():
    pile = ["....", "....", "xxx.", "xxx."]
    tops = (["xx..", "...."], [".x..", ".x.."], ["...x", "...x"])
    found = called("helpers.dropsIn(it.objects, {}, it.board)", [case([*top, *pile]) for top in tops])
    clearing = [[move for move, places in it.items() if any(p["fullRows"] == 2 for p in places or ())] for it in found]
    assert clearing == [["turn"], ["right"], ["drop"]]
