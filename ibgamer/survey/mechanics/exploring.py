"""The episodes that are recorded: random play in many styles, and a policy's own play."""

import random
from dataclasses import dataclass, replace
from pathlib import Path

from ibgamer.library.game import Action
from ibgamer.policy import Decision, Policy, Rules
from ibgamer.policy.rules import Param, Rule
from ibgamer.runtime import Job, Lag, Plan, Trace
from ibgamer.survey.boxes import Box

RANDOM_SECONDS = 20
_KEPT_DECISIONS = 600
_MEAN_HOLDS = (2, 5, 12, 25)
_MEAN_PAUSES = (0, 0, 0, 4, 10, 18, 50)
_CLICK_PERIODS_MS = (200, 400, 800)
_RECORDER, _CLICKER = (Path(__file__).with_name(name) for name in ("recorder.js", "clicker.js"))
_NOTHING = Policy("function extract() { return {}; }", Rules(rules=[]))


def is_tap(action: Action) -> bool:
    """Whether it happens once, and holds nothing."""
    return bool(action.press or action.click or action.right_click or action.drag) and not action.hold


@dataclass(frozen=True)
class Style:
    """A way to play at random: mean ticks to `hold` an action and to `pause` after it, and each action's weight."""

    hold: int
    pause: int
    weights: tuple[float, ...]

    @classmethod
    def draw(cls, actions: int, rng: random.Random) -> "Style":
        hold, pause = rng.choice(_MEAN_HOLDS), rng.choice(_MEAN_PAUSES)
        weights = [rng.expovariate(1) + 0.1 for _ in range(actions)]
        return cls(hold, pause, (0 if pause and actions > 1 else weights[0], *weights[1:]))


def random_job(plan: Plan, seed: int, style: Style, rng: random.Random, screen: Box = (0, 0, 1, 1)) -> Job:
    """An episode whose every decision is drawn beforehand, so that whatever follows an action is its effect.

    It aims within that part of the viewport."""
    left, top, width, height = screen
    plan = _recording(replace(plan, seconds=min(plan.seconds, RANDOM_SECONDS)), _NOTHING)
    actions = list(plan.game.definition.actions.values())
    decisions = [Decision(0)] * int(style.pause * rng.uniform(0, 1.5))
    while len(decisions) < plan.decisions:
        number = rng.choices(range(len(actions)), style.weights)[0]
        aims = actions[number].aim
        at = (round(left + width * rng.random(), 3), round(top + height * rng.random(), 3)) if aims else None
        taps = is_tap(actions[number])
        decisions += [Decision(number, at=at)] * (1 if taps else 1 + int(rng.expovariate(1 / style.hold)))
        decisions += [Decision(0)] * (int(style.pause * rng.uniform(0.3, 1.7)) or taps * style.hold // 2)
    return Job(plan, seed, Trace(every=1), dict(enumerate(decisions[: plan.decisions])))


def clicking_job(plan: Plan, seed: int, screen: Box, rng: random.Random) -> Job:
    """An episode that aims at objects picked at random, which a random point seldom hits."""
    action = rng.choice([name for name, it in plan.game.definition.actions.items() if it.aim])
    period_ms = rng.choice(_CLICK_PERIODS_MS)
    params = {"period_ms": Param(value=period_ms, min=period_ms, max=period_ms)}
    rules = Rules(params=params, rules=[Rule(when="picked", do=action, at=("picked[0]", "picked[1]"))])
    policy = Policy(f"const SCREEN = {list(screen)};\n{_CLICKER.read_text('utf-8')}", rules)
    return policy_job(replace(plan, seconds=min(plan.seconds, RANDOM_SECONDS)), policy, seed)


def policy_job(plan: Plan, policy: Policy, seed: int, kept: int = _KEPT_DECISIONS) -> Job:
    """An episode of `policy`, of which the end is kept: it gets to what random play never sees."""
    return Job(_recording(plan, policy), seed, Trace(every=1, last=kept))


def _recording(plan: Plan, policy: Policy) -> Plan:
    source = f"const play = (() => {{\n{policy.extractor}\nreturn extract;\n}})();\n{_RECORDER.read_text('utf-8')}"
    return replace(plan.with_policy(Policy(source, policy.rules)), lag=Lag())
