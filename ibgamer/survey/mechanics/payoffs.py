"""What tends to come before a gain or a loss: an action, or being near a kind of object."""

import numpy as np
from scipy.signal import lfilter

from ibgamer.survey.mechanics.experience import Experience, Floats, Ints

_ACTION_TICKS = 25


def soon(seen: Experience, events: Floats, ticks: float) -> Floats:
    """For each tick, the episode's coming events, discounted over about so many ticks, in standard deviations."""
    episodes = np.split(events, seen.ends[:-1] + 1)
    sums = np.concatenate([lfilter([1], [1, 1 / ticks - 1], it[::-1])[::-1] for it in episodes])
    return (sums - sums.mean()) / (sums.std() or 1)


def gains(seen: Experience) -> Floats:
    """The changes of score, with freaks cut down."""
    limit = np.quantile(np.abs(seen.gain[seen.gain != 0]), 0.9) if seen.gain.any() else 0
    return seen.gain.clip(-limit, limit)


def losses(seen: Experience, ticks: Ints) -> Floats:
    return np.bincount(ticks, minlength=seen.ticks).astype(float)


def action_payoffs(seen: Experience, actions: int) -> Floats:
    """By how many standard errors random play did better after each action than after the rest."""
    outcome = soon(seen, gains(seen), _ACTION_TICKS) - soon(seen, losses(seen, seen.ends[seen.lost]), _ACTION_TICKS)
    taken, outcome = np.eye(actions)[seen.action[seen.is_random]], outcome[seen.is_random]
    if not len(outcome) or not outcome.std():
        return np.zeros(actions)
    correlations = (taken - taken.mean(axis=0)).T @ (outcome - outcome.mean()) / len(outcome)
    # Ticks in a row share their action and most of their outcome.
    independent = np.count_nonzero(np.diff(seen.action[seen.is_random])) / 2
    return correlations / (taken.std(axis=0) * outcome.std() + 1e-9) * np.sqrt(independent)
