"""Trains Stable-Baselines3's PPO on a game's state for some minutes, and scores it beside random play.

pip install 'ibgamer[gym]' stable-baselines3
python examples/ppo.py --minutes 3
"""

import argparse
import json
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

import gymnasium
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import ibgamer

ENVIRONMENTS = 4
# At 30 decisions a second, this looks about a second ahead: the length of a jump.
GAMMA = 0.97


class Deadline(BaseCallback):
    def __init__(self, seconds: float) -> None:
        super().__init__()
        self.end = time.monotonic() + seconds

    def _on_step(self) -> bool:
        return time.monotonic() < self.end

    def _on_rollout_end(self) -> None:
        if scores := [episode["r"] for episode in self.model.ep_info_buffer]:
            print(f"{self.num_timesteps:,} steps, recent mean {statistics.fmean(scores):.1f}", file=sys.stderr)


def learn(make_env: Callable[[], gymnasium.Env], minutes: float) -> tuple[PPO, VecNormalize]:
    # The first episode of each environment plays this seed or the next few, far from those that are scored below.
    seed = 1_000_000
    envs = make_vec_env(make_env, ENVIRONMENTS, seed)
    envs = VecNormalize(envs, gamma=GAMMA)
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=256,
        batch_size=256,
        learning_rate=1e-3,
        gamma=GAMMA,
        ent_coef=0.005,
        stats_window_size=20,
        seed=seed,
        device="cpu",
    )
    model.learn(sys.maxsize, Deadline(minutes * 60))
    envs.close()
    return model, envs


def score(make_env: Callable[[], gymnasium.Env], model: PPO, scaling: VecNormalize, seeds: range) -> float:
    scores = []
    with make_env() as env:
        for seed in seeds:
            observation, info = env.reset(seed=seed)
            terminated = truncated = False
            while not (terminated or truncated):
                action, _ = model.predict(scaling.normalize_obs(observation))
                observation, _, terminated, truncated, info = env.step(action)
            scores.append(info["score"])
    return statistics.fmean(scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("game", nargs="?", default="platformer", help="a library id or a game.yaml")
    parser.add_argument("--minutes", type=float, default=3, help="how long to learn for")
    parser.add_argument("--episodes", type=int, default=20, help="how many unseen seeds to score on")
    parser.add_argument("--version", type=int, help="whose extractor gives the state, if not the active version's")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    args = parser.parse_args()
    torch.set_num_threads(1)  # The network is tiny, and the browsers need the other cores.

    seeds = range(1, args.episodes + 1)
    make_env = partial(gymnasium.make, "ibgamer/game", game=args.game, obs_type="state", version=args.version)
    try:
        random_mean = ibgamer.play(args.game, "random", seeds=seeds).mean
        model, scaling = learn(make_env, args.minutes)
        mean = score(make_env, model, scaling, seeds)
    except ibgamer.IbgamerError as error:
        sys.exit(f"Error: {error}")
    if args.json:
        print(json.dumps({"mean": mean, "random_mean": random_mean, "steps": model.num_timesteps}))
        return
    print(f"{args.game}, after {args.minutes:g} minutes and {model.num_timesteps:,} steps of PPO")
    print(f"Mean on {len(seeds)} unseen seeds: PPO {mean:.1f}, random play {random_mean:.1f}")


if __name__ == "__main__":
    main()
