import re

import numpy as np
import pytest
from support.agents import opened, play
from support.model_servers import call

from ibgamer.agent.opening import Target, open_screen
from ibgamer.errors import InputError

pytest.importorskip("ale_py")

RED = (200, 72, 72)


def follow_the_ball(request):
    red = (np.asarray(opened(request.images[-1])) == RED).all(axis=2)[:, 8:152]
    ball, paddle = np.nonzero(red[94:188])[1], np.nonzero(red[189:193])[1]
    if not ball.size:
        return call("move", action="fire", ms=100)
    gap = ball.mean() - paddle.mean()
    return call("move", action="noop" if abs(gap) < 6 else "right" if gap > 0 else "left", ms=67)


@pytest.mark.slow
def test_a_model_scores_in_breakout_from_its_pictures():
    with open_screen(None, Target("gym:ALE/Breakout-v5", seconds=5)) as screen:
        run, _, requests = play(screen, follow_the_ball, goal="Break the bricks.")
    assert (run.ended, run.game_seconds, run.unread) == ("time", 5, 0) and run.score >= 1
    assert re.findall(r"^- (\w+)$", requests[0].system, re.MULTILINE) == ["noop", "fire", "right", "left"]
    assert "keys" not in requests[0].system


def test_a_small_observation_is_the_state():
    target = Target("gym:ALE/Breakout-v5", state=True, gym_arguments={"obs_type": "ram"})
    with open_screen(None, target) as screen:
        assert len(screen.status.state) == 128


@pytest.mark.parametrize(
    ("target", "said"),
    [
        (Target("gym:ALE/Brekout-v5"), "Breakout"),
        (Target("gym:"), "Cannot open"),
        (Target("gym:ALE/Breakout-v5", state=True), "--see screen"),
        (Target("gym:ALE/Breakout-v5", gym_arguments={"continuous": True}), "Discrete"),
    ],
)
def test_an_environment_that_cannot_be_played_says_why(target, said):
    with pytest.raises(InputError, match=said), open_screen(None, target):
        pass
