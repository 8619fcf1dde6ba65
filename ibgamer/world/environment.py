"""The world as a PettingZoo parallel environment. It needs the `pettingzoo` extra."""

import random
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from ibgamer.errors import InputError, suggestion
from ibgamer.world.actions import KINDS, WorldAction
from ibgamer.world.canvas import OUTSIDE
from ibgamer.world.drawing import draw_canvas
from ibgamer.world.rules_engine import NAMES, action_for
from ibgamer.world.settings import FULL_ENERGY, MAX_CELLS_TRADED, WorldSettings
from ibgamer.world.view_text import describe
from ibgamer.world.views import InhabitantView
from ibgamer.world.world import World

Observation = dict[str, NDArray[Any]]
Infos = dict[str, dict[str, Any]]
LAYERS = ("own land", "others' land", "food", "others", "off the canvas")
FACTS = ("energy", "land", "x", "y", "offer", "offer cells", "offer price", "knows food", "food dx", "food dy")


class WorldEnv(ParallelEnv[str, Observation, int | WorldAction]):  # type: ignore[misc]
    """The environment. An action is an index into NAMES, or a WorldAction with words or terms of its own.

    The reward is the land gained. An agent terminates when it starves, and all are truncated after `max_cycles` turns.
    Other keywords are those of WorldSettings.
    """

    metadata = {"name": "ibgamer_world_v1", "render_modes": ["rgb_array"], "render_fps": 12}  # noqa: RUF012

    def __init__(self, max_cycles: int = 600, render_mode: str | None = None, **settings: object) -> None:
        if render_mode not in (None, "rgb_array"):
            raise InputError(f"Unknown render mode {render_mode!r}. Use 'rgb_array' or None.")
        self.max_cycles, self.render_mode = max_cycles, render_mode
        self._settings = WorldSettings.checked(**settings)
        self._next_seed = self._settings.seed
        self._world = World(self._settings)
        self._ids = {f"inhabitant_{who}": who for who in range(self._settings.population)}
        self.possible_agents = list(self._ids)
        self.agents: list[str] = []
        side = 2 * self._settings.radius + 1
        self.action_spaces = {agent: spaces.Discrete(len(NAMES)) for agent in self._ids}
        self.observation_spaces = {
            agent: spaces.Dict(
                cells=spaces.Box(0, 1, (side, side, len(LAYERS)), np.int8), facts=spaces.Box(-1, 1, (len(FACTS),))
            )
            for agent in self._ids
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Without a seed, the next one follows from the last, so that a seeded series of episodes repeats."""
        seed = self._next_seed if seed is None else int(seed)
        self._world = World(WorldSettings.checked(**self._settings.model_dump() | {"seed": seed}))
        self._next_seed = random.Random(seed).getrandbits(48)
        self.agents = list(self._ids)
        views = {agent: self._world.views[who] for agent, who in self._ids.items()}
        return {agent: _observe(view) for agent, view in views.items()}, _infos(views, {})

    def step(
        self, actions: dict[str, int | WorldAction]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not self.agents:
            return {}, {}, {}, {}, {}
        for agent in actions.keys() - self._ids.keys():
            raise InputError(f"Unknown agent {agent!r}. {suggestion(str(agent), self.possible_agents)}")
        world, acting = self._world, {agent: self._ids[agent] for agent in self.agents}
        before = world.views
        results = world.step({who: _action(actions.get(agent, 0), before[who]) for agent, who in acting.items()})
        # One who has just died is given its last view again.
        views = {agent: world.views.get(who, before[who]) for agent, who in acting.items()}
        rewards = {agent: float(world.scene.bodies[who].land - before[who].body.land) for agent, who in acting.items()}
        terminations = {agent: who not in world.views for agent, who in acting.items()}
        truncations = dict.fromkeys(acting, world.scene.turn >= self.max_cycles)
        self.agents = [agent for agent in acting if not (terminations[agent] or truncations[agent])]
        observations = {agent: _observe(view) for agent, view in views.items()}
        return observations, rewards, terminations, truncations, _infos(views, results)

    def render(self) -> NDArray[np.uint8] | None:
        scene = self._world.scene
        return np.asarray(draw_canvas(scene, scene.events)) if self.render_mode else None


parallel_env = WorldEnv


def _action(action: int | WorldAction, view: InhabitantView) -> WorldAction:
    if isinstance(action, WorldAction):
        if action.kind not in KINDS:
            raise InputError(f"Unknown action {action.kind!r}. {suggestion(str(action.kind), KINDS)}")
        return action
    if action not in range(len(NAMES)):
        raise InputError(f"{action!r} is not an action. Give a number from 0 to {len(NAMES) - 1}, or an Action.")
    return action_for(NAMES[int(action)], view)


def _observe(view: InhabitantView) -> Observation:
    scene, me, body, offer, food = view.scene, view.persona.id, view.body, view.offer, view.state["known_food"]
    owner, occupant, meals = (view.around(grid) for grid in (scene.owner, scene.occupant, scene.food))
    layers = [owner == me, (owner >= 0) & (owner != me), meals > 0, (occupant >= 0) & (occupant != me)]
    size = scene.settings.size
    facts = [body.energy / FULL_ENERGY, body.land / size**2, body.x / size, body.y / size]
    if offer:
        facts += [1 if offer.kind == "sell" else -1, offer.cells / MAX_CELLS_TRADED, offer.price / FULL_ENERGY]
    else:
        facts += [0, 0, 0]
    facts += [1, food["dx"] / size, food["dy"] / size] if food else [0, 0, 0]
    return {"cells": np.dstack([*layers, owner == OUTSIDE]).astype(np.int8), "facts": np.array(facts, np.float32)}


def _infos(views: Mapping[str, InhabitantView], results: Mapping[int, str]) -> Infos:
    return {
        agent: {"text": describe(view), "state": view.state, "result": results.get(view.persona.id, "")}
        for agent, view in views.items()
    }
