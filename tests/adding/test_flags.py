import pytest

from ibgamer.adding.flags import parse_actions, parse_start
from ibgamer.errors import InputError


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("drag:0.1,0.2,0.3,0.4", {"drag": [[0.1, 0.2], [0.3, 0.4]]}),
        ("Right_Click: 0.5, 0.5", {"right_click": [0.5, 0.5]}),
        ("move_by:-10,+5+wheel:-120", {"move_by": [-10, 5], "wheel": -120}),
        ("hold:w+a + aim:0.5,0.5", {"hold": ["w", "a"], "click": [0.5, 0.5], "aim": True}),
        ("w+pointer:0,1", {"hold": ["w"], "pointer": [0, 1]}),
        ("press:+", {"press": ["+"]}),
    ],
)
def test_an_action_joins_keys_and_the_mouse(text, action):
    assert parse_actions([f"it={text}"])["it"] == action


@pytest.mark.parametrize("text", ["hold:a+hold:b", "click:0,0+aim:1,1", "type:Ann", "wheel:1,2"])
def test_an_action_that_would_lose_a_part_is_refused(text):
    with pytest.raises(InputError):
        parse_actions([f"it={text}"])


def test_a_typed_step_is_text_whatever_it_looks_like():
    assert parse_start(["type:007", "type:a+press:b"]) == [{"type": "007"}, {"type": "a+press:b"}]
