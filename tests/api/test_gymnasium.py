import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from support.games import hurdles, write_game

import ibgamer

# Space turns the page from red to blue, and wins.
LAMP = """<body style="background: #f00"><script>
  let lit = false;
  addEventListener("keydown", () => { lit = true; document.body.style.background = "#00f"; });
</script>"""


def finish(env, choose, seed):
    observation, _ = env.reset(seed=seed)
    total, terminated, truncated = 0, False, False
    while not (terminated or truncated):
        observation, reward, terminated, truncated, _ = env.step(choose(observation))
        total += reward
    return total, terminated, truncated


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_library_game_passes_check_env():
    with gymnasium.make("ibgamer/dino") as env:
        check_env(env.unwrapped)
        assert any(name.startswith("state.") for name in env.unwrapped.observation_names)


@pytest.mark.parametrize("first", ["ibgamer", "gymnasium"])
def test_the_order_of_the_imports_does_not_matter(first):
    script = f"import {first}, gymnasium, ibgamer; print(gymnasium.spec('ibgamer/dino').kwargs)"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("{'game': 'dino'}\n", "")


def test_rewards_add_up_to_the_score_of_that_seed_and_time_only_truncates():
    game = hurdles(seconds=3)
    score = ibgamer.play(game.file, lambda seen: int(seen.raw["rock"] <= 6), seed=7).mean
    with gymnasium.make("ibgamer/game", game=game.file) as env:
        rock = env.unwrapped.observation_names.index("raw.rock")
        assert finish(env, lambda seen: int(seen[rock] <= 6), 7) == (score, False, True)
        assert finish(env, lambda _: 0, 7) == (0, True, False)
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(0)
    assert score > 2


def test_pixels_and_rendering_show_the_page():
    write_game("lamp", LAMP, viewport=[60, 40], perception="dom", won="lit")
    with gymnasium.make("ibgamer/game", game="lamp", render_mode="rgb_array") as env:
        before, _ = env.reset()
        after, _, terminated, _, info = env.step(1)
        assert before.shape == (40, 60, 3)
        assert (before[20, 30].tolist(), after[20, 30].tolist()) == ([255, 0, 0], [0, 0, 255])
        assert np.array_equal(env.render(), after)
        assert terminated and info["won"]


def test_sync_and_async_vectors_play_the_same_across_resets():
    game, runs = hurdles(), []
    for mode, settings in (("sync", {}), ("async", {"context": "spawn"})):
        envs = gymnasium.make_vec("ibgamer/game", 2, mode, settings, game=game.file)
        seeds = envs.reset(seed=5)[1]["seed"].tolist()
        steps = [envs.step(np.array([0, 1])) for _ in range(18)]
        envs.close()
        assert seeds == [5, 6]
        assert any(step[2][0] for step in steps)
        runs.append([[part.tolist() for part in (*step[:4], step[4]["seed"])] for step in steps])
    assert runs[0] == runs[1]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [({}, "Name the game"), ({"game": "dino", "obs_type": "ram"}, "obs_type"), ({"game": "dino", "tik": 1}, "'tick'")],
)
def test_bad_arguments_to_make_are_refused_in_words(arguments, complaint):
    with pytest.raises(ibgamer.InputError, match=complaint):
        gymnasium.make("ibgamer/game", **arguments)
