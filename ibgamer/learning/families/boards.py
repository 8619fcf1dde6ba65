"""Policies for boards, by what each move would leave: falling blocks, sliding numbers, groups and lines of a kind."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from ibgamer.learning.families.proposal import Proposal, field, param, write_policy
from ibgamer.policy.rules import Param, Rule
from ibgamer.survey.mechanics.boards import Board, find_board, find_well, widened
from ibgamer.survey.mechanics.experience import Floats
from ibgamer.survey.mechanics.exploring import is_tap
from ibgamer.survey.mechanics.picking import Pick
from ibgamer.survey.mechanics.understanding import Understanding

_WAYS = ((-1, 0), (1, 0), (0, -1), (0, 1))
_PLACES_REPORTED = 4
_SLIDE_PAUSES_MS = (0, 130)


def propose(known: Understanding) -> Iterator[Proposal]:
    known = replace(known, seen=(seen := known.as_recorded))  # A piece may have been taken for a player.
    if well := find_well(seen):
        for each in filter(None, (widened(seen, well), well)):
            yield from _dropping(known, each)
    if not (board := find_board(seen)) or not (pieces := board.pieces(seen)):
        return
    if numbers := [kind for kind in pieces if seen.name(kind) == "text #"]:
        yield from _sliding(known, board, numbers)
    clicks = [name for name, action in known.actions.items() if action.aim and action.click]
    if clicks and (numbers or len(pieces) > 1):
        yield from _clicking(known, board, numbers or pieces, clicks[0])


def _dropping(known: Understanding, well: Board) -> Iterator[Proposal]:
    if not (moves := _moves_in(known, well)):
        return
    seen = known.seen
    held = not all(is_tap(known.actions[name]) for name in moves.values())
    params = {
        "hole_weight": param(3, 0, 12),
        "edge_weight": param(1, 0, 4),
        "uneven_weight": param(0.05, 0, 0.6),
    }
    cost = "{0}.height + hole_weight * {0}.holes + edge_weight * {0}.edges + uneven_weight * {0}.unevenness"
    choices = {
        name: f"-min({', '.join(cost.format(f'after.{move}[{at}]') for at in range(_PLACES_REPORTED))})"
        for move, name in moves.items()
    }
    rules = [_ready(known), Rule(choose=choices, why="Go for the place that leaves the lowest and tidiest pile.")]
    # A `read` may name a point of the piece that is no block of it.
    single = [kind for kind in well.kinds if seen.counts(kind).max() == 1]
    for omitted in (*single, None):
        kinds = [kind for kind in well.kinds if kind != omitted and not seen.name(kind).startswith(("open-", "faint-"))]
        summary = "It turns and slides each falling piece to where it fits."
        # A key that is held must be let go, and a game may show a press only a tick late.
        for ticks in (0.5, 1.5) if held else (0, 0.5):
            pause = {"pause_ms": param(ticks * known.tick_ms, 0, 4 * known.tick_ms)}
            yield _proposal(known, well, kinds, rules, pause | params, "dropsIn", summary)


def _moves_in(known: Understanding, well: Board) -> dict[str, str]:
    """The actions that slide a piece, turn it and drop it, by how the sums over all blocks change with each."""
    seen, names = known.seen, list(known.actions)
    rows, places = well.places(seen, np.flatnonzero(np.isin(seen.kind, well.kinds)))
    widths = seen.w[rows] / seen.h[rows]
    sums = np.column_stack(
        [np.bincount(seen.tick[rows], widths * it, seen.ticks) for it in (1, *places.T, places[:, 0] ** 2)]
    )
    count, across, down, spread = np.nan_to_num(seen.later(sums.astype(float), 1) - sums).T
    same = np.abs(count) < 0.5
    effects = {"left": -across * same, "right": across * same, "turn": (abs(spread) > 0.5) * same, "drop": down.clip(0)}
    open_actions, moves = [at for at, it in enumerate(known.actions.values()) if at and not it.aim], {}
    for move, effect in effects.items():
        means = _means_as_begun(known, effect)
        if open_actions and means[best := max(open_actions, key=lambda at: means[at])] > 2 * abs(means[0]):
            moves[move] = names[best]
            open_actions.remove(best)
    return {"drop": names[0]} | moves if {"left", "right"} <= set(moves) else {}


def _means_as_begun(known: Understanding, values: Floats) -> Floats:
    """For each action, the mean of the values at the ticks at which it begins, or for the idle one at all its ticks."""
    seen = known.seen
    begun = (seen.later(seen.action.astype(float), -1) != seen.action) | (seen.action == 0)
    totals, counts = (np.bincount(seen.action[begun], it, len(known.actions)) for it in (values[begun], None))
    return np.asarray(totals / counts.clip(1))


def _sliding(known: Understanding, board: Board, numbers: list[int]) -> Iterator[Proposal]:
    seen, names = known.seen, list(known.actions)
    keys = [at for at, it in enumerate(known.actions.values()) if at and not it.aim]
    if len(keys) < len(_WAYS):
        return
    # The tiles lie towards the side that was asked for last.
    rows, places = board.places(seen, np.flatnonzero(np.isin(seen.kind, numbers)))
    asked = np.nan_to_num(seen.later(seen.latest_action.astype(float), -1))[seen.tick[rows]]
    leanings = [(places[asked == at] - places.mean(axis=0)).sum(axis=0) / max(1, np.sum(asked == at)) for at in keys]
    ways, chosen = linear_sum_assignment(_WAYS @ np.transpose(leanings), maximize=True)
    steps = {names[keys[at]]: _WAYS[way] for way, at in zip(ways, chosen, strict=True)}
    value = "{0}.emptyCells + pair_weight * {0}.pairs - bump_weight * {0}.bumps - disorder_weight * {0}.disorder"
    choices = {name: value.format(f"after{field(name)}") for name in steps}
    rules = [_ready(known), Rule(choose=choices, why="Slide the way that leaves most room, with the numbers in order.")]
    for pause_ms in _SLIDE_PAUSES_MS:
        params = {
            "pause_ms": param(pause_ms, 0, 400),
            "pair_weight": param(0.7, 0, 2),
            "bump_weight": param(0.2, 0, 1),
            "disorder_weight": param(0.1, 0, 0.5),
        }
        summary = "It slides the tiles so that equal numbers merge."
        yield _proposal(known, board, numbers, rules, params, "slidesOn", summary, steps=steps)


def _clicking(known: Understanding, board: Board, pieces: list[int], click: str) -> Iterator[Proposal]:
    tick, screen = known.tick_ms, known.screen
    params = {"still_ms": param(3 * tick, tick, 600), "large_cells": param(2, 2, 20)}
    ready = f"stillMs > 0 and (stillMs + 1) % still_ms < {tick:.0f}"
    rules = [
        Rule(when=f"{ready} and largest.size >= large_cells", do=click, at=_at("largest"), why="Take a large group."),
        Rule(
            when=f"{ready} and ofRarest", do=click, at=_at("ofRarest"), why="Clear the rarest, so that the rest gather."
        ),
    ]
    for large in (2, 12):
        params["large_cells"] = param(large, 2, 30)
        yield _proposal(known, board, pieces, rules, params, "groupsOn", "It clicks groups of a kind.", screen=screen)
    phase = "(timeMs + 1) % period_ms"
    rules = [
        Rule(
            when=f"swap and stillMs > 0 and {phase} < {tick:.0f}", do=click, at=_at("swap.start"), why="Pick one cell."
        ),
        Rule(when=f"swap and {2 * tick:.0f} < {phase} < {3 * tick:.0f}", do=click, at=_at("swap.end"), why="Swap it."),
    ]
    params = {"period_ms": param(6 * tick, 4 * tick, 1000)}
    summary = "It swaps the two neighbours that line up the most of a kind."
    yield _proposal(known, board, pieces, rules, params, "swapsOn", summary, screen=screen)


def _at(name: str) -> tuple[str, str]:
    return f"{name}.x", f"{name}.y"


def _ready(known: Understanding) -> Rule:
    return Rule(when="sinceActionMs < pause_ms", do=next(iter(known.actions)), why="Let the last move take effect.")


def _proposal(
    known: Understanding,
    board: Board,
    kinds: list[int],
    rules: Sequence[Rule],
    params: Mapping[str, Param],
    helper: str,
    summary: str,
    **values: Any,
) -> Proposal:
    roles = {"piece": kinds}
    values["board"] = {name: getattr(board, name) for name in ("origin", "cell", "columns", "rows")}
    policy = write_policy(known, "board", known.looks(roles), rules, params, Pick(), helper=helper, **values)
    return Proposal(policy, f"board {helper} {len(kinds)} {board.columns}", summary, roles)
