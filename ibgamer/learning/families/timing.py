"""Policies that wait, and act when two objects stand as they did when that action paid."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from ibgamer.learning.families.proposal import Proposal, param, write_policy
from ibgamer.policy.rules import Param, Rule
from ibgamer.survey.mechanics.experience import Experience, Floats, pick
from ibgamer.survey.mechanics.picking import Pick, picks
from ibgamer.survey.mechanics.player import common_kinds
from ibgamer.survey.mechanics.understanding import Understanding

_KINDS, _PROPOSALS = 6, 4
_LEAST_TRIES = 12
_LEAST_EVIDENCE = 2.5
# An action pays at once, or after a flight or a fall.
_DELAYS = (3, 20)
_RESCUE_TICKS = 8


@dataclass(frozen=True)
class _Pair:
    """Two kinds, and the `way` to pick one object of the first."""

    known: Understanding
    way: Pick
    kinds: tuple[int, int]

    def offsets(self) -> tuple[Floats, Floats]:
        """At each tick, from that object to the nearest of the second kind."""
        seen = self.known.seen
        own, rows = self.way.rows(seen, seen.rows[self.kinds[0]]), seen.rows[self.kinds[1]]
        dx, dy = (places - pick(places, own)[seen.tick] for places in (seen.x, seen.y))
        rows = rows[np.argsort(-np.hypot(dx[rows], dy[rows]), kind="stable")]
        nearest = np.full(seen.ticks, -1)
        nearest[seen.tick[rows]] = rows
        return pick(dx, nearest), pick(dy, nearest)

    def proposal(self, rule: Rule, params: dict[str, Param], design: str, summary: str) -> Proposal:
        roles = {"player": [self.kinds[0]], "target": [self.kinds[1]]}
        policy = write_policy(self.known, "timing", self.known.looks(roles), [rule], params, self.way)
        # Its twins are no kind in the play that is shown.
        return Proposal(policy, f"timing {design}", summary, {"player": roles["player"]} if self.way.which else roles)


@dataclass(frozen=True, order=True)
class _Window:
    """A range of one `feature` of two kinds, in which `action` did better by so many standard errors.

    One that `rescues` is where waiting was followed by a loss."""

    evidence: float
    action: int
    pair: _Pair = field(compare=False)
    feature: str
    low: float
    high: float
    rescues: bool = False


def propose(known: Understanding) -> Iterator[Proposal]:
    windows = [window for pair in _pairs(known) for window in _windows(pair)]
    distinct = {(it.action, frozenset(it.pair.kinds), it.feature, it.rescues): it for it in sorted(windows)}
    for rank, window in enumerate(
        it for it in sorted(distinct.values(), reverse=True) if it.evidence > _LEAST_EVIDENCE
    ):
        if rank == _PROPOSALS:
            break
        yield _proposal(known, window)
        if rank < 2:
            # Few tries make a window too wide, and a policy acts as soon as it is inside.
            third = (window.high - window.low) / 3
            yield _proposal(known, replace(window, high=window.low + third))
            yield _proposal(known, replace(window, low=window.high - third))
            yield _passing(known, window)


def _pairs(known: Understanding) -> Iterator[_Pair]:
    """One object and a kind. Where only one of a kind moves, as on a tower, the kind may be its twins."""
    seen = known.seen
    kinds = [kind for kind in common_kinds(seen) if not seen.is_backdrop(kind) and _varies(seen, kind)][:_KINDS]
    for first in kinds:
        if np.median(seen.counts(first)) == 1:
            way = known.avatar.path.player.way if known.avatar and known.avatar.path.player.kind == first else Pick()
            others = [it for it in kinds if it != first and seen.is_number(first) == seen.is_number(it)]
            yield from (_Pair(known, way, (first, second)) for second in others)
            continue
        shares = {way: np.mean(np.abs(pick(seen.steps, rows)).sum(axis=1) > 0) for way, rows in picks(seen, first)}
        if shares[way := max(shares, key=shares.__getitem__)] > 2 * seen.moving_share(first) and way.which:
            apart = way.with_twins(seen, first)
            yield _Pair(replace(known, seen=apart), way, (first, int(apart.kind_of_look[len(seen.looks)])))


def _windows(pair: _Pair) -> Iterator[_Window]:
    seen, (dx, dy) = pair.known.seen, pair.offsets()
    outcomes = [_outcomes(seen, ticks) for ticks in _DELAYS]
    begun = seen.later(seen.action.astype(float), -1) != seen.action
    left = seen.ends[seen.episode] - np.arange(seen.ticks)
    waited = np.all([seen.action[(seen.ends - ticks).clip(0)] == 0 for ticks in range(_DELAYS[0])], axis=0)
    doomed = ((seen.lost & waited)[seen.episode] & (left > 1) & (left < _RESCUE_TICKS)).astype(float)
    idle = (seen.action == 0) & np.isfinite(dx)
    for action in (number for number, it in enumerate(pair.known.actions.values()) if number and not it.aim):
        tried = begun & (seen.action == action) & np.isfinite(dx)
        for feature, values in (("distancePx", np.hypot(dx, dy)), ("dx", dx), ("dy", dy)):
            evidence, low, high = max(_best_range(values[tried], it[tried]) for it in outcomes)
            yield _Window(evidence, action, pair, feature, low, high)
            evidence, low, high = _best_range(values[idle], doomed[idle])
            # Ticks in a row are far from independent, and say nothing of which action would help.
            yield _Window(evidence / 4, action, pair, feature, low, high, rescues=True)


def _varies(seen: Experience, kind: int) -> bool:
    rows = seen.rows[kind]
    return bool(np.ptp(seen.x[rows]) or np.ptp(seen.y[rows])) and not seen.is_text(kind)


def _outcomes(seen: Experience, ticks: int) -> Floats:
    """For each tick: 1 if the score rises within so many, less 1 if the game is lost."""
    gains = np.any([seen.later(seen.gain, later) > 0 for later in range(ticks)], axis=0)
    lost = seen.lost[seen.episode] & (seen.ends[seen.episode] - np.arange(seen.ticks) < ticks)
    return np.asarray(gains.astype(float) - lost)


def _best_range(values: Floats, outcomes: Floats) -> tuple[float, float, float]:
    """The range of values whose outcomes are most surely above the rest: the evidence, and its ends."""
    if len(values) < _LEAST_TRIES or not outcomes.std() or not np.ptp(values):
        return 0, 0, 0
    order = np.argsort(values, kind="stable")
    values, count = values[order], len(values)
    sums = np.concatenate([[0], np.cumsum(outcomes[order] - outcomes.mean())])
    cuts = np.unique(np.searchsorted(values, np.quantile(values, np.linspace(0, 1, 60))))
    cuts = np.append(cuts, count)
    sizes = cuts[None, :] - cuts[:, None]
    evidence = (sums[cuts][None, :] - sums[cuts][:, None]) / np.sqrt((sizes * (1 - sizes / count)).clip(2))
    first, last = np.unravel_index(np.where(sizes >= 2, evidence, -np.inf).argmax(), evidence.shape)
    return float(evidence[first, last] / outcomes.std()), values[cuts[first]], values[cuts[last] - 1]


def _proposal(known: Understanding, window: _Window) -> Proposal:
    name, middle = list(known.actions)[window.action], (window.low + window.high) / 2
    half = max((window.high - window.low) / 2, abs(middle) / 100, 1e-3)
    params = {
        "middle_px": param(middle, middle - 2 * half, middle + 2 * half),
        "slack_px": param(0.8 * half, half / 10, 2 * half),
        "pause_ms": param(100, 0, 800),
    }
    when = f"abs({window.feature} - middle_px) <= slack_px and sinceActionMs >= pause_ms"
    why = f"The two stand as they did when {'waiting lost the game' if window.rescues else 'this action paid'}."
    design = f"{window.feature} {params['middle_px'].min} {params['middle_px'].max}"
    summary = f"It waits for the moment at which the action {name} pays."
    return window.pair.proposal(Rule(when=when, do=name, why=why), params, design, summary)


def _passing(known: Understanding, window: _Window) -> Proposal:
    """One that acts as the window's two kinds pass each other."""
    name, near = list(known.actions)[window.action], np.nanquantile(np.hypot(*window.pair.offsets()), 0.3)
    params = {
        "near_px": param(near, near / 4, 2 * near),
        "early_ms": param(known.tick_ms, 0, 8 * known.tick_ms),
        "pause_ms": param(100, 0, 800),
    }
    when = f"distancePx < near_px and -{known.tick_ms:.0f} < closestInMs < early_ms and sinceActionMs >= pause_ms"
    rule = Rule(when=when, do=name, why="The two are about to be at their closest.")
    return window.pair.proposal(rule, params, "passing", f"It takes the action {name} as two objects pass each other.")
