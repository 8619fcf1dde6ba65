"""Finds what the actions move: the player, and the landmarks of a world that scrolls with it."""

from dataclasses import dataclass

import numpy as np

from ibgamer.survey.mechanics.experience import Experience, Floats, Ints, pick

# The share of an object's coming motion that the actions must explain.
LEAST_INFLUENCE = 0.02
_CAMERA_INFLUENCE = 0.04
_LEAST_TICKS = 60
_WINDOW = 3
_JUMP = 0.2
_MOST_AT_ONCE = 4
_MOST_KINDS = 60
_LEAST_LANDMARKS = 3


@dataclass(frozen=True)
class Response:
    """How one coordinate answers to the actions: the share of its motion that they explain, and each one's push."""

    influence: float
    pushes: Floats


@dataclass(frozen=True)
class Player:
    """A kind that the actions move. `rows` has its row at each tick, and `responses` are of "x", "y" and "angle"."""

    kind: int
    rows: Ints
    responses: dict[str, Response]
    follows_pointer: bool

    def controls(self, coordinate: str) -> bool:
        strongest = max(it.influence for it in self.responses.values())
        return self.responses[coordinate].influence >= max(LEAST_INFLUENCE, strongest / 10)


def common_kinds(seen: Experience) -> list[int]:
    """The kinds that are there at the most ticks, the commonest first."""
    presence = {kind: len(np.unique(seen.tick[rows])) for kind, rows in seen.rows.items() if len(rows) >= _LEAST_TICKS}
    return sorted(presence, key=lambda kind: -presence[kind])[:_MOST_KINDS]


def find_camera(seen: Experience, actions: int) -> tuple[Floats, list[int]]:
    """Where the camera is at each tick, and the kinds by which that is known if the raw input does not say."""
    if seen.camera.any():
        return seen.camera, []
    shifts = {kind: _shift(seen, kind) for kind in common_kinds(seen) if not seen.is_number(kind)}
    pushed = [
        kind
        for kind, shift in shifts.items()
        if not seen.is_backdrop(kind)
        and max(_respond(seen, shift[:, axis], actions).influence for axis in (0, 1)) > _CAMERA_INFLUENCE
    ]
    for reference in sorted(pushed, key=lambda kind: -len(seen.rows[kind])):
        moving = np.abs(shifts[reference]).sum(axis=1) > 0
        alike = [kind for kind in shifts if _share_alike(shifts[kind][moving], shifts[reference][moving]) > 0.9]
        if not alike:
            continue
        rows = np.concatenate([seen.rows[kind] for kind in alike])
        counts = np.bincount(seen.tick[rows], minlength=seen.ticks)
        # The parts of a player move together too, but stay close. Its shots and its copy across an edge are few.
        if _spread(seen, rows) > 0.3 and np.mean(counts >= _LEAST_LANDMARKS) > 0.7:
            steps = -np.nan_to_num(_medians(seen, rows))
            return np.cumsum(steps, axis=0) - steps, alike
    return seen.camera, []


def find_players(seen: Experience, camera: Floats, actions: int) -> list[Player]:
    """The kinds that may be the player, the likeliest first."""
    claims = []
    pan = seen.later(camera, 1) - camera
    turns = (seen.change(seen.angle) + 180) % 360 - 180
    # A box that grows at one side moves its centre, and goes nowhere.
    growth = np.abs(np.column_stack([seen.change(seen.w), seen.change(seen.h)])) / 2
    travels = np.where(np.abs(np.abs(seen.steps) - growth) < 0.1, 0, seen.steps)
    travels[np.abs(travels).max(axis=1) > max(_JUMP * max(seen.width, seen.height), 1.5)] = np.nan
    for kind in common_kinds(seen):
        counts = seen.counts(kind)
        if seen.is_backdrop(kind) or np.mean(counts > 0) < 0.3 or np.median(counts[counts > 0]) > _MOST_AT_ONCE:
            continue
        rows = seen.largest(kind)
        steps = pick(travels, rows) + pan
        place = np.column_stack([pick(seen.x, rows) / seen.width, pick(seen.y, rows) / seen.height])
        responses = {name: _respond(seen, steps[:, axis], actions) for axis, name in enumerate("xy")}
        responses["angle"] = _respond(seen, pick(turns, rows), actions)
        pull = max(_pull(seen, place[:, axis], axis) for axis in (0, 1))
        influence = responses["x"].influence + responses["y"].influence + responses["angle"].influence / 2 + pull
        if influence < LEAST_INFLUENCE:
            continue
        # What is fixed to the screen crosses the world with the camera, as the player does.
        central = 1 - np.nanmedian(np.abs(place - 0.5).max(axis=1)).clip(0, 0.5) if camera.any() else 1
        area = np.median(seen.w[rows[rows >= 0]] * seen.h[rows[rows >= 0]])
        is_display = seen.is_number(kind) or "#" in seen.name(kind).partition("text ")[2]
        weight = 0.2 if is_display else (area / (seen.width * seen.height) + 1e-6) ** 0.05
        claim = influence * central * weight * np.mean(counts > 0) / np.mean(counts[counts > 0]) ** 0.5
        claims.append((claim, Player(kind, rows, responses, pull > 0.15)))
    return [player for _, player in sorted(claims, key=lambda it: -it[0])]


def _respond(seen: Experience, steps: Floats, actions: int) -> Response:
    """Random actions are independent of all else, so what they add to a forecast from past steps is their effect."""
    coming = np.sum([seen.later(steps, ticks) for ticks in range(_WINDOW)], axis=0)
    past = np.column_stack([seen.later(steps, -ticks) for ticks in range(1, _WINDOW + 1)])
    taken = np.eye(actions)[seen.action]
    taken = np.sum([seen.later(taken, ticks) / (1 + ticks) for ticks in range(_WINDOW)], axis=0)[:, 1:]
    usable = seen.is_random & np.isfinite(np.column_stack([coming, past, taken])).all(axis=1)
    if usable.sum() < _LEAST_TICKS or (limit := np.quantile(np.abs(coming[usable]), 0.98)) == 0:
        return Response(0, np.zeros(actions))
    target = coming[usable].clip(-limit, limit)
    rests = past[usable, :1] == 0  # A jump begins only from rest.
    base = np.column_stack([np.ones(usable.sum()), past[usable].clip(-limit, limit), rests])
    without, _ = _least_squares(base, target)
    _, weights = _least_squares(np.column_stack([base, taken[usable]]), target)
    # One button often turns the player round, as it goes down.
    begun = (seen.action > 0) & (seen.later(seen.action.astype(float), -1) != seen.action)
    turns = (begun * np.sign(past[:, 0]))[usable]
    with_actions, _ = _least_squares(np.column_stack([base, taken[usable], taken[usable] * rests, turns]), target)
    by_chance = 8 * actions / usable.sum()
    # Where the actions only speed it up or slow it down, its change of speed is all that there is to explain.
    variance = min(target.var(), 2 * (target - _WINDOW * base[:, 1].clip(-limit / _WINDOW, limit / _WINDOW)).var())
    influence = (without - with_actions) / (without + variance * len(target) / 10 + 1e-9) - by_chance
    return Response(max(0.0, float(influence)), np.array([0, *weights[base.shape[1] :]]))


def _pull(seen: Experience, place: Floats, axis: int) -> float:
    """How much of an object's coming motion is towards the pointer."""
    coming, aim = seen.later(place, _WINDOW) - place, seen.aim[:, axis]
    usable = seen.is_random & np.isfinite(coming) & np.isfinite(aim)
    if usable.sum() < _LEAST_TICKS or not coming[usable].var():
        return 0
    base = np.column_stack([np.ones(usable.sum()), place[usable]])
    without, _ = _least_squares(base, coming[usable])
    with_aim, weights = _least_squares(np.column_stack([base, aim[usable]]), coming[usable])
    return float((without - with_aim) / (coming[usable].var() * usable.sum())) if weights[-1] > 0 else 0


def _least_squares(features: Floats, target: Floats) -> tuple[float, Floats]:
    weights = np.linalg.lstsq(features, target)[0]
    return float(((features @ weights - target) ** 2).sum()), weights.astype(float)


def _shift(seen: Experience, kind: int) -> Floats:
    return _medians(seen, seen.rows[kind])


def _medians(seen: Experience, rows: Ints) -> Floats:
    """The median step of these objects at each tick, or NaN."""
    rows = rows[seen.next[rows] >= 0]
    medians = np.full((seen.ticks, 2), np.nan)
    for axis in (0, 1):
        ordered = rows[np.lexsort((seen.steps[rows, axis], seen.tick[rows]))]
        ticks, starts, counts = np.unique(seen.tick[ordered], return_index=True, return_counts=True)
        medians[ticks, axis] = seen.steps[ordered[starts + counts // 2], axis]
    return medians


def _share_alike(steps: Floats, others: Floats) -> float:
    both = np.isfinite(steps[:, 0])
    near = np.abs(steps[both] - others[both]).sum(axis=1) <= 0.2 + np.abs(others[both]).sum(axis=1) / 4
    return float(near.mean()) if both.sum() >= _LEAST_TICKS / 3 else 0


def _spread(seen: Experience, rows: Ints) -> float:
    """How much of the screen these objects usually span."""
    spans = []
    for places, size in ((seen.x, seen.width), (seen.y, seen.height)):
        high, low = np.full(seen.ticks, -np.inf), np.full(seen.ticks, np.inf)
        np.maximum.at(high, seen.tick[rows], places[rows])
        np.minimum.at(low, seen.tick[rows], places[rows])
        spans.append(np.median((high - low)[high >= low]) / size)
    return float(max(spans))
