"""Plays a seed with chosen inputs. Replay is exact, so whatever differs between two plays is an effect of those."""

import math
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from ibgamer.browser.failed_loads import FailedLoad
from ibgamer.engines.random import seeded_uniforms
from ibgamer.library.game import Action, Game, StartStep
from ibgamer.policy import Decision
from ibgamer.runtime import Job, Plan, Pool, Raw, Session, Timestep, Trace

Item = TypeVar("Item")
Result = TypeVar("Result")
Input = Mapping[str, Any]
"""An action or a start step, as game.yaml has it."""

_TICKS_BETWEEN_TIMEOUT_CHECKS = 10


@dataclass(frozen=True)
class Rollout:
    """What an experiment showed: the raw input before each decision that was kept, and the last timestep.

    `errors` and `failed_loads` are its Episode's.
    """

    raws: list[Raw]
    last: Timestep
    errors: Sequence[str] = ()
    failed_loads: Sequence[FailedLoad] = ()

    def differs_from(self, baseline: "Rollout") -> bool:
        return (self.raws, self.last.ended) != (baseline.raws, baseline.last.ended)


@dataclass(frozen=True)
class Experiment:
    """One play of a seed, with an input for each decision. Where that is None, the plan's engine decides.

    `entries` replace those of game.yaml. `keep` limits the raw inputs to those of the last so many decisions. Play
    stops after `timeout_s` of real time, so give none to an experiment that is compared with another.
    """

    inputs: Sequence[Input | Action | None]
    seed: int = 1
    entries: Mapping[str, Any] = field(default_factory=dict)
    keep: int | None = None
    timeout_s: float = math.inf

    def job(self, plan: Plan) -> Job:
        """The job that plays it. An input that is not among the game's actions is added to them."""
        chosen = {index: Action.model_validate(each) for index, each in enumerate(self.inputs) if each is not None}
        actions = dict(plan.game.definition.actions)
        added = [action for action in dict.fromkeys(chosen.values()) if action not in actions.values()]
        actions |= {f"#{number}": action for number, action in enumerate(added)}
        forced = {index: Decision(list(actions.values()).index(action)) for index, action in chosen.items()}
        trace = Trace() if self.keep == 0 else Trace(every=1, last=self.keep, raws=True)
        return Job(replace(plan, game=redefined(plan.game, actions=actions, **self.entries)), self.seed, trace, forced)

    def play(self, session: Session) -> Rollout:
        """Play a fresh session of its `job`."""
        end, deadline = len(self.inputs), time.monotonic() + self.timeout_s
        stride = end if self.timeout_s == math.inf else _TICKS_BETWEEN_TIMEOUT_CHECKS
        for done in range(0, end, stride):
            if session.run(min(done + stride, end)).ended or time.monotonic() >= deadline:
                break
        first = 0 if self.keep is None else end - self.keep
        episode = session.result()
        timesteps = [step.timestep for step in episode.steps]
        raws = [each.raw for each in timesteps if each.raw and each.index >= first]
        return Rollout(raws, session.timestep, episode.errors, episode.failed_loads)


class Screenshot(NamedTuple):
    timestep: Timestep
    png: bytes


@dataclass(frozen=True)
class Runner:
    """Runs experiments and replays of one plan. `on_progress` is told what is being done, and may raise to stop."""

    pool: Pool
    plan: Plan
    on_progress: Callable[[str], None] = lambda _: None

    def map(self, label: str, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        self.on_progress(label)
        return self.pool.map(work, items, lambda _: self.on_progress(label))

    def rollout(self, experiment: Experiment) -> Rollout:
        return experiment.play(self.pool.session(experiment.job(self.plan)))

    def screenshots(
        self, label: str, job: Job, indices: Iterable[int], take: Callable[[Session], bytes] = Session.screenshot
    ) -> list[Screenshot]:
        """The screen before each of these decisions, in order."""

        def replay(painted: Job) -> list[Screenshot]:
            session = self.pool.session(painted, raws=True)
            return [Screenshot(session.run(index), take(session)) for index in sorted(set(indices))]

        return self.map(label, replay, [replace(job, paint=True)])[0]

    def ticks(self, ms: float) -> int:
        """How many decisions fill this game time: one at least."""
        return max(1, round(ms * 60 / 1000 / self.plan.tick_frames))


def redefined(game: Game, **entries: Any) -> Game:
    """The game with other entries in its definition. Of those, only `start` is validated."""
    entries["start"] = tuple(map(StartStep.model_validate, entries.get("start", game.definition.start)))
    return replace(game, definition=game.definition.model_copy(update=entries))


def idle(ticks: int) -> list[Input]:
    return [{}] * ticks


def aimed(action: Input, point: Sequence[float]) -> Input:
    """The action at that point, if it has `aim`."""
    if not action.get("aim"):
        return action
    if drag := action.get("drag"):
        return {**action, "drag": [drag[0], point]}
    return {**action, **{kind: point for kind in ("click", "right_click", "pointer", "move") if kind in action}}


def random_inputs(actions: Sequence[Input], ticks: int, seed: int, hold: int = 3) -> list[Input]:
    """Random play that keeps each action for `hold` ticks, since a key that flickers gets nowhere."""
    draws = (seeded_uniforms("add", seed, tick // hold) for tick in range(ticks))
    return [aimed(actions[int(which * len(actions))], [round(x, 1), round(y, 1)]) for which, x, y in draws]
