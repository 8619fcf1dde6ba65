import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

from ibgamer.errors import InputError
from ibgamer.world import Action
from ibgamer.world.environment import parallel_env
from ibgamer.world.rules_engine import NAMES


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("decay", [0.4, 5], ids=["truncated", "starved"])
def test_pettingzoos_parallel_api_test_passes(decay):
    parallel_api_test(parallel_env(max_cycles=40, size=12, population=6, decay=decay), num_cycles=60)


@pytest.mark.filterwarnings("ignore::UserWarning")  # It advises against observations that are dictionaries.
def test_pettingzoos_turn_by_turn_api_test_passes():
    api_test(parallel_to_aec(parallel_env(max_cycles=30, size=12, population=4, decay=4)), num_cycles=40)


def test_pettingzoos_seed_test_passes():
    parallel_seed_test(lambda: parallel_env(max_cycles=30, population=6), num_cycles=30)


def test_the_reward_is_land_gained_and_an_action_can_carry_words():
    env = parallel_env(size=8, radius=8, population=2, render_mode="rgb_array")
    env.reset(seed=3)
    seen, rewards, _, _, infos = env.step({"inhabitant_0": NAMES.index("paint"), "inhabitant_1": Action("say", "Hi")})
    assert rewards == {"inhabitant_0": 1, "inhabitant_1": 0}
    assert "Celo says 'Hi'" in infos["inhabitant_0"]["text"]
    assert all(seen[agent] in env.observation_space(agent) for agent in env.agents)
    assert env.render().shape == (512, 512, 3)


@pytest.mark.parametrize("actions", [{"inhabitant_0": 11}, {"inhabitant_0": Action("fly")}, {"nobody": 0}])
def test_an_unknown_action_or_agent_is_refused(actions):
    env = parallel_env()
    env.reset()
    with pytest.raises(InputError):
        env.step(actions)
