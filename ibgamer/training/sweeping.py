"""A quick look at whether tuning can gain anything: each param is tried across its range, while the others stay."""

import statistics
from dataclasses import dataclass

from ibgamer.errors import PolicyError
from ibgamer.policy import Policy
from ibgamer.runtime.halving import best_of, episodes_needed
from ibgamer.runtime.measuring import Interval, interval95
from ibgamer.runtime.seeds import TUNING
from ibgamer.training.evaluator import PRACTICE, Evaluator
from ibgamer.training.paired_test import t_value
from ibgamer.training.tuning import tunable

# As fractions of a param's range: places across it, and steps from its present value.
_ACROSS, _NEARBY = (0, 0.2, 0.4, 0.6, 0.8, 1), (-0.07, 0.07)
# The best setting meets the policy on seeds that did not choose it.
_FRESH_SEEDS = TUNING[len(PRACTICE) :][:32]
# After so many pairs, a t value above this is worth a search. The last is low, since only the gate must be sure.
_LOOKS = ((8, 3.0), (len(_FRESH_SEEDS), 1.0))
_MOST_OF_BUDGET = 0.5


@dataclass(frozen=True)
class Plateau:
    """The evidence that a policy's params are as good as any: the `best` of so many `settings` showed no gain.

    `gain` is its mean less the policy's own `mean`, on so many `seeds`, of which the policy `lost` some.
    """

    settings: int
    params: tuple[str, ...]
    best: str
    gain: float
    ci95: Interval
    mean: float
    seeds: int
    lost: int

    def describe(self, name: str) -> str:
        params = self.params[0] if len(self.params) == 1 else f"its {len(self.params)} params, one at a time"
        mean, gain, low, high = (float(f"{value:.3g}") for value in (self.mean, self.gain, *self.ci95))
        return (
            f"Tuning is unlikely to improve {name}. Of {self.settings} other values of {params}, the best was "
            f"{self.best}. On {self.seeds} fresh seeds it changed the mean of {mean:,g} by {gain:+,g} "
            f"(95%: {low:+,g} to {high:+,g})."
        )


class PlateauError(Exception):
    """Ends a search that has nothing to find."""

    def __init__(self, plateau: Plateau) -> None:
        self.plateau = plateau


def sweep(evaluator: Evaluator, policy: Policy) -> Policy:
    """The policy to tune from: with its most promising setting, or as it is if there is no time to tell.

    Raises a PlateauError if no setting is promising.
    """
    settings = _settings(policy)
    episodes = episodes_needed(len(settings)) + 2 * len(_FRESH_SEEDS)
    if not settings or episodes * evaluator.parent_cost > _MOST_OF_BUDGET * evaluator.budget.left:
        return policy
    evaluator.progress(f"trying {len(settings)} other values of the params")
    plans = [evaluator.plan.with_policy(policy.with_params({name: value})) for name, value in settings]
    name, value = settings[plans.index(best_of(plans, evaluator.scores))]
    best = policy.with_params({name: value})

    evaluator.progress(f"trying {name} = {value:g} on fresh seeds")
    for pairs, promising in _LOOKS:
        try:
            ours, theirs = (evaluator.recall(each, _FRESH_SEEDS[:pairs]) for each in (best, policy))
        except PolicyError:
            return policy
        gains = [one.score - other.score for one, other in zip(ours, theirs, strict=True)]
        if t_value(gains) > promising:
            return best
    plateau = Plateau(
        settings=len(settings),
        params=tuple(tunable(policy)),
        best=f"{name} = {value:g}",
        gain=statistics.fmean(gains),
        ci95=interval95(gains) or (0, 0),
        mean=statistics.fmean(episode.score for episode in theirs),
        seeds=len(theirs),
        lost=sum(episode.ended == "over" for episode in theirs),
    )
    raise PlateauError(plateau)


def _settings(policy: Policy) -> list[tuple[str, float]]:
    settings = []
    for name in tunable(policy):
        param = policy.rules.params[name]
        span = param.max - param.min
        values = [param.value + step * span for step in _NEARBY] + [param.min + place * span for place in _ACROSS]
        rounded = dict.fromkeys(min(max(float(f"{value:.4g}"), param.min), param.max) for value in values)
        settings += [(name, value) for value in rounded if value != param.value]
    return settings
