"""The audit: finds an extractor that gives the answer, where it should give features."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ibgamer.briefing.explanations import Columns, Fit, best_extreme, best_threshold
from ibgamer.errors import PolicyError
from ibgamer.library.audits import DECIDING, Audit, Explanation, earns_mark, reads_weights
from ibgamer.policy.weights import weights, weights_named
from ibgamer.runtime import Episode, Job, Plan, Pool, Step, Trace
from ibgamer.survey.values import fields

FEW_VALUES = 8
MIN_EXCEPTIONS = 10
EXPLAINED = 0.9
_MAX_STEPS = 12_000
_MAX_FLAGS = 8
_MAX_COLUMNS = 400
_LIST_ITEMS = 8
_REPLAYED_DECISIONS = 600
# One fact may well settle a simple game, and only its name tells it from a verdict.
_MEASURES = re.compile(
    "ms|s|secs?|seconds|frames|ticks|steps|time|eta|px|pixels|cells|tiles|segments|deg|degrees|rad|angle|count"
    "|[dv]?[xyz]|dist|distance|gap|offset|height|width|depth|speed|velocity|room|clearance"
)
_VERDICTS = re.compile(
    "(?:value|score|rank|rating|cost|reward|merit|q)s?|worth|utility|utilities|priority|urgency|fitness|desirability"
)


def audit_play(pool: Pool, plan: Plan, episodes: Sequence[Episode]) -> Audit:
    """Audit the plan's policy by these episodes of it, and by a replay of the first with other weights."""
    return audit(episodes, plan.game.actions, _weights_read(pool, plan, episodes[0].seed))


def audit(episodes: Sequence[Episode], actions: Sequence[str], weights: Sequence[str] = ()) -> Audit:
    """Measure the episodes' `steps`. `weights` are those that the extractor reads.

    Always guessing the commonest action is nearly always right, so a field is flagged by how many of that guess's
    mistakes it removes (Goodman and Kruskal's lambda).
    """
    share = _MAX_STEPS // max(1, len(episodes))
    steps = [step for episode in episodes for step in episode.steps[-share:]]
    exceptions = _mistakes(Counter(step.decision.action for step in steps))
    flags = [reads_weights(weights)] if weights else []
    threshold = extreme = None
    if exceptions >= MIN_EXCEPTIONS:
        columns, taken = _columns(steps), np.array([step.decision.action for step in steps])
        allowed = (1 - EXPLAINED) * exceptions
        threshold, extreme = best_threshold(columns, taken), best_extreme(columns, taken, actions, allowed)
        few = list(_few_values(steps, max(FEW_VALUES, len(actions) + 1), allowed))
        for fit, how in ((threshold, "a threshold on"), (extreme, "the best across the actions of")):
            if fit and fit.mistakes <= allowed:
                found = _by_name(fit, f"{how} `{fit.field:.80}` reproduces {_of(fit.mistakes, steps)}")
                flags += found if earns_mark(found) or not few else []
        flags += few

    def explained(fit: Fit | None) -> Explanation | None:
        return fit and Explanation(field=fit.field[:80], share=round(1 - fit.mistakes / len(steps), 4))

    return Audit(
        decisions=len(steps),
        commonest=round(1 - exceptions / max(1, len(steps)), 4),
        threshold=explained(threshold),
        extreme=explained(extreme),
        weights=tuple(weights),
        flags=tuple(flags[:_MAX_FLAGS]),
    )


def _weights_read(pool: Pool, plan: Plan, seed: int) -> list[str]:
    """The rules' weights, if the same inputs give other states once those are changed."""
    policy = plan.policy
    if not policy or "params" not in policy.extractor or not (names := weights(policy.rules)):
        return []
    # Each by another factor, since a search that scales all its weights alike finds the same.
    changed = {name: (policy.params[name] or 1) * (8, 0.1, 3, 0.3)[at % 4] for at, name in enumerate(names)}
    params = {name: policy.rules.params[name].model_copy(update={"value": value}) for name, value in changed.items()}
    other = replace(policy, rules=policy.rules.model_copy(update={"params": policy.rules.params | params}))

    def played(job: Job) -> tuple[Step, ...]:
        (session := pool.session(job)).run(_REPLAYED_DECISIONS)
        return session.result().steps

    def differs(job: Job) -> bool:
        usual = played(job)
        forced = {step.timestep.index: step.decision for step in usual}
        if _states(played(replace(job, forced=forced))) != _states(usual):
            return bool(weights_named(policy))  # The game does not replay exactly, so the code is all to go by.
        try:
            return _states(played(replace(job, plan=plan.with_policy(other), forced=forced))) != _states(usual)
        except PolicyError:
            return True

    return (weights_named(policy) or names) if pool.map(differs, [Job(plan, seed, Trace(every=1))])[0] else []


def _states(steps: Sequence[Step]) -> list[object]:
    return [step.timestep.state for step in steps]


def _by_name(fit: Fit, finding: str) -> list[str]:
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", fit.field)]
    if any(map(_MEASURES.fullmatch, words)):
        return []
    if any(map(_VERDICTS.fullmatch, words)) or (fit.by_action and not words):
        return [f"{DECIDING}: {finding}, and is an overall value. Report the facts that it is made from."]
    return [f"{finding[0].upper()}{finding[1:]}, so it may be the answer. If it is a measurement, name its unit."]


def _columns(steps: Sequence[Step]) -> Columns:
    columns: dict[str, np.ndarray] = defaultdict(lambda: np.full(len(steps), np.nan))
    for at, step in enumerate(steps):
        for path, value in fields(step.timestep.state, _LIST_ITEMS):
            if isinstance(value, int | float) and (path in columns or len(columns) < _MAX_COLUMNS):
                columns[path][at] = value
    return columns


def _few_values(steps: Sequence[Step], few: int, allowed: float) -> Iterator[str]:
    """A flag for each field of `few` values from which a look-up table would make the same decisions."""
    if len({step.decision.at for step in steps}) > few:
        return  # Where to aim is the decision, and no such table gives it.
    taken = Counter(step.decision.action for step in steps)
    tables: dict[str, dict[object, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    for step in steps:
        for path, value in fields(step.timestep.state, _LIST_ITEMS):
            if path and len(table := tables[path]) <= few:
                key = (type(value), bool(value)) if isinstance(value, dict | list) else value
                table[key][step.decision.action] += 1

    for path, table in tables.items():
        if len(table) > few:
            continue
        table[None] += taken - sum(table.values(), Counter())  # To a rule, a missing field is null.
        if (mistakes := sum(map(_mistakes, table.values()))) <= allowed:
            flag = (
                f"`{path:.80}` alone reproduces {_of(mistakes, steps)} with its {sum(map(bool, table.values()))} values"
            )
            yield f"{flag}, so it may be the answer under another name."


def _of(mistakes: int, steps: Sequence[Step]) -> str:
    return f"{len(steps) - mistakes:,} of {len(steps):,} decisions"


def _mistakes(taken: Counter[int]) -> int:
    return taken.total() - max(taken.values(), default=0)
