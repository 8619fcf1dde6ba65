from dataclasses import replace

import pytest
from support.agents import ABOUT

from ibgamer.agent.answers import read_reply
from ibgamer.agent.captions import CaptionedScene, read_caption
from ibgamer.agent.moves import GameControls, MoveError
from ibgamer.agent.pictures import PictureOptions
from ibgamer.agent.screen import HeldInputs
from ibgamer.agent.state_text import describe_change, describe_state
from ibgamer.llm import Reply, ToolCall


def read(text, *calls, ended="complete"):
    return read_reply(Reply(text, 1, 1, False, ended, tuple(ToolCall(*call) for call in calls)), GameControls(ABOUT))


def test_overlapping_keys_are_laid_out_frame_by_frame():
    move = GameControls(ABOUT).parse({"keys": [{"key": "right", "ms": 600}, {"key": "space", "at": 200, "ms": 300}]})
    right, both = HeldInputs(keys=("ArrowRight",)), HeldInputs(keys=("ArrowRight", "Space"))
    assert move.parts == ((right, 20), (both, 30), (right, 10))


def test_a_click_goes_through_the_crop_in_fractions_or_pixels():
    controls = GameControls(ABOUT, picture_options=PictureOptions(crop=(0.5, 0, 1, 0.5)))
    controls.picture_size = (200, 100)
    for click in ([0.5, 0.5], [100, 50], {"x": 0.5, "y": 0.5}):
        assert controls.parse({"click": click}).parts[0][0].point == (0.75, 0.25)


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"action": "fly"},
        {"action": ["left", "right"]},
        {"keys": ["Hyper"]},
        {"keys": ["a"] * 17},
        {"keys": [{"key": "a", "at": 9000, "ms": 2000}]},
        {"click": [-1, 0]},
        {"click": [0.5]},
        {"ms": 10_001},
        {"ms": float("nan")},
        {"ms": 10**400},
        {"ms": "long"},
    ],
)
def test_a_move_that_cannot_be_made_is_refused_in_one_line(fields):
    with pytest.raises(MoveError) as caught:
        GameControls(ABOUT).parse(fields)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("text", "read_as", "label"),
    [
        ('{"action": "left", "ms": 100}', "json", "left for 100 ms"),
        ('\ufeffSure!\r\n```json\r\n{"Action": "Jump-Right"}\r\n```', "json", "jump_right for 250 ms"),
        ('{"action": "left"} No, {"action": "right"}', "json", "right for 250 ms"),
        ('{"name": "move", "arguments": {"key": "a", "duration": 30}}', "json", "key a for 30 ms"),
        ('{"keys": [{"key": "a", "ms": 30}]}', "json", "key a for 30 ms"),
        ('{"action": "click", "x": 0.5, "y": 1}', "json", "click at 0.5, 1"),
        ('<think>{"action": "left"}</think>I go RIGHT.', "name", "right for 250 ms"),
        ("I will jump right now", "name", "jump_right for 250 ms"),
        ("Left is a wall.\nAction: right", "name", "right for 250 ms"),
        ('{"action": "right", ', "name", "right for 250 ms"),
    ],
)
def test_a_reply_is_read_as_json_and_then_by_name(text, read_as, label):
    answer = read(text)
    assert (answer.read_as, answer.move.label) == (read_as, label)


@pytest.mark.parametrize("text", ["", "left or right?", "alright", "<think>right", '{"a":' * 50_000, '{"ended": []}'])
def test_a_reply_with_no_single_move_is_unread(text):
    answer = read(text)
    assert (answer.read_as, answer.move) == ("unread", None) and answer.problem


def test_a_button_named_a_is_not_found_in_every_sentence():
    controls = GameControls(replace(ABOUT, actions={"noop": "", "a": ""}))
    texts = ("There is a pit.", "A", "Action: A")
    assert [read_reply(Reply(text, 1, 1, False, "complete"), controls).read_as for text in texts] == [
        "unread",
        "name",
        "name",
    ]


def test_a_cut_off_reply_is_not_searched_for_names():
    assert read("Going right would", ended="cut off").read_as == "unread"


def test_of_two_calls_the_move_counts():
    answer = read("The pit is near.", ("observe", ""), ("move", '{"action": "left"}'))
    assert (answer.read_as, answer.move.label, answer.why) == ("tool", "left for 250 ms", "The pit is near.")


def test_a_state_and_its_changes_are_put_into_words():
    before = {"on_ground": True, "pit": {"gap_px": 40.0, "width": 64}, "foes": [{"dx": 1.256}], "coin": None}
    after = before | {"pit": {"gap_px": 10, "width": 64}, "foes": [], "coin": {"dx": 3}}
    assert describe_state(before) == (
        "- on ground: yes\n- pit: gap px is 40, width is 64\n- foes 1: dx is 1.26\n- coin: none"
    )
    assert describe_change(before, after) == "pit gap px went from 40 to 10; foes 1 is gone; coin appeared."


def test_only_what_two_captions_agree_on_is_a_fact():
    earlier = read_caption("Left: a Fox 0\ncenter: pit 30, cloud 20\nright: flag 90")
    later = read_caption(
        '{"left": ["fox 0"], "centre": [{"thing": "pit", "distance": 27}], "right": ["flag 50", "dragon 70"]}'
    )
    assert str(CaptionedScene.agreed(earlier, later)).splitlines() == [
        "- left: fox at distance 0",
        "- centre: pit at distance 27",
        "- right: flag",
        "Unconfirmed, seen in only one of two frames: dragon (right), cloud (centre)",
    ]
