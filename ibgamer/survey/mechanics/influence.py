"""How much of an object's motion the actions explain.

Random actions are independent of all else, so what they add to a forecast from past steps is their effect."""

from dataclasses import dataclass

import numpy as np

from ibgamer.survey.mechanics.experience import Experience, Floats

LEAST_TICKS = 60
_WINDOW = 3
_LONGEST_STRIDE = 10
_LEAST_AIMS = 20


@dataclass(frozen=True)
class Response:
    """How one coordinate answers to the actions: the share of its motion that they explain, and each one's push."""

    influence: float
    pushes: Floats


class Influence:
    """Measures it in the random play of `seen`, for a game with so many `actions`."""

    def __init__(self, seen: Experience, actions: int) -> None:
        self._seen, self._actions, self._taken = seen, actions, dict[int, Floats]()
        self._random = seen.is_random & ~seen.waiting
        # A snake goes on in the direction that it was last given.
        self._latest = np.eye(actions)[seen.latest_action][:, 1:]
        self._begun = (seen.action > 0) & (seen.later(seen.action.astype(float), -1) != seen.action)

    def on(self, steps: Floats) -> Response:
        """For a coordinate that changes by so much in each coming tick, or only once in a few ticks."""
        pauses = np.diff(np.flatnonzero(np.abs(steps) > 0))
        if not len(pauses):
            return Response(0, np.zeros(self._actions))
        strides = {1, int(np.median(pauses))} & set(range(_LONGEST_STRIDE + 1))
        return max((self._on(steps, stride) for stride in sorted(strides)), key=lambda it: it.influence)

    def pull(self, place: Floats, axis: int) -> float:
        """How much of an object's motion, as the pointer goes somewhere new, is towards it."""
        seen = self._seen
        coming, aim = seen.later(place, _WINDOW) - place, seen.aim[:, axis]
        usable = seen.is_random & np.isfinite(coming + aim) & (seen.later(aim, -1) != aim)
        if usable.sum() < _LEAST_AIMS or not coming[usable].var():
            return 0
        base = np.column_stack([np.ones(usable.sum()), place[usable]])
        without, _ = _least_squares(base, coming[usable])
        with_aim, weights = _least_squares(np.column_stack([base, aim[usable]]), coming[usable])
        share = (without - with_aim) / (coming[usable].var() * usable.sum()) - 4 / usable.sum()
        return max(0.0, float(share)) if weights[-1] > 0 else 0

    def _on(self, steps: Floats, stride: int) -> Response:
        seen, actions, taken = self._seen, self._actions, self._taken_within(stride)
        steps = np.sum([seen.later(steps, ticks) for ticks in range(stride)], axis=0)
        coming = np.sum([seen.later(steps, at * stride) for at in range(_WINDOW)], axis=0)
        past = np.column_stack([seen.later(steps, -at * stride) for at in range(1, _WINDOW + 1)])
        usable = self._random & np.isfinite(coming + past.sum(axis=1) + taken.sum(axis=1))
        if usable.sum() < LEAST_TICKS or (limit := np.quantile(np.abs(coming[usable]), 0.98)) == 0:
            return Response(0, np.zeros(actions))
        target, past, taken = coming[usable].clip(-limit, limit), past[usable], taken[usable]
        rests = past[:, :1] == 0  # A jump begins only from rest.
        base = np.column_stack([np.ones(len(past)), past.clip(-limit, limit), rests])
        without, _ = _least_squares(base, target)
        _, weights = _least_squares(np.column_stack([base, taken]), target)
        # One button often turns the player round, as it goes down.
        turns = self._begun[usable] * np.sign(past[:, 0])
        effects = np.column_stack([base, taken, taken * rests, turns, self._latest[usable] * rests * (stride > 1)])
        with_actions, _ = _least_squares(effects, target)
        # Where the actions only speed it up or slow it down, its change of speed is all that there is to explain.
        speed = base[:, 1].clip(-limit / _WINDOW, limit / _WINDOW)
        variance = min(target.var(), 2 * (target - _WINDOW * speed).var())
        influence = (without - with_actions) / (without + variance * len(target) / 10 + 1e-9)
        by_chance = 8 * actions * stride / len(target)
        return Response(max(0.0, float(influence - by_chance)), np.array([0, *weights[base.shape[1] :]]))

    def _taken_within(self, stride: int) -> Floats:
        """For each tick and each action but the first: how much it is taken from then on, the sooner the more."""
        if stride not in self._taken:
            taken = np.eye(self._actions)[self._seen.action][:, 1:]
            ticks = range(1 - stride, (_WINDOW - 1) * stride + 1)
            self._taken[stride] = np.sum(
                [self._seen.later(taken, at) / (1 + max(0, at) / stride) for at in ticks], axis=0
            )
        return self._taken[stride]


def _least_squares(features: Floats, target: Floats) -> tuple[float, Floats]:
    weights = np.linalg.lstsq(features.T @ features, features.T @ target)[0]
    return float(((features @ weights - target) ** 2).sum()), weights.astype(float)
