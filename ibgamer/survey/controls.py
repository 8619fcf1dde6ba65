"""Finds the keys and clicks that a game reacts to, by comparing each with a `baseline` of no input."""

from collections.abc import Sequence

from ibgamer.survey.experiments import Experiment, Input, idle
from ibgamer.survey.probe import Probe, ProbeRollout, clamped

_TICKS = 14
_MIXED_TICKS = 40
_USUAL = {"left": "ArrowLeft", "right": "ArrowRight", "up": "ArrowUp", "down": "ArrowDown", "space": "Space"}
_INSTEAD_OF_ARROWS = ("w", "a", "s", "d", "i", "j", "k", "l")
# Not P, R, M, N or Escape, which pause, restart and mute; and not Enter, which mostly does.
_OTHERS = ("z", "x", "c", "f", "e", "q", "Shift", "Control", "1", "2", "3", "4")


def then_idle(*inputs: Input) -> Experiment:
    """An experiment of these inputs and then none. With no inputs, it is the baseline."""
    return Experiment([*inputs, *idle(_TICKS - len(inputs))])


def usual_controls(probe: Probe, baseline: ProbeRollout) -> dict[str, Input]:
    """The arrows, Space and a click, as far as the page listens for them. They are not tried."""
    devices = baseline.layout["devices"]
    keys: dict[str, Input] = {name: {"hold": [key]} for name, key in _USUAL.items() if "keys" in devices}
    return keys | ({"tap": {"click": probe.canvas_point(baseline, 0.5)}} if "mouse" in devices else {})


def find_controls(probe: Probe, baseline: ProbeRollout) -> dict[str, Input]:
    """The actions that change the screen, by name."""
    keys, working = _keys(probe, baseline) if "keys" in baseline.layout["devices"] else ({}, [])
    found = keys | (_mouse(probe, baseline) if "mouse" in baseline.layout["devices"] else {})
    if keys and (rest := [name for name, key in _USUAL.items() if key not in working]):
        found |= _in_play(probe, list(keys.values()), {name: {"hold": [_USUAL[name]]} for name in rest})
    return {name: found[name] for name in [*_USUAL, *found] if name in found}


def _reacts(rollout: ProbeRollout, baseline: ProbeRollout) -> bool:
    return not rollout.left_page and rollout.differs_from(baseline)


def _any_works(probe: Probe, baseline: ProbeRollout, keys: Sequence[str]) -> bool:
    """Whether one of the keys has an effect. They take turns, since opposite keys may cancel out."""
    [rollout] = probe.attempt(then_idle(*({"hold": list(keys[tick // 3 :: 4])} for tick in range(12))))
    return rollout.differs_from(baseline)


def _keys(probe: Probe, baseline: ProbeRollout) -> tuple[dict[str, Input], list[str]]:
    """The actions, and every key that had an effect, also if it only pauses or does what another does."""
    arrows = list(_USUAL.values())[:4]
    has_arrows = _any_works(probe, baseline, arrows)
    others = _candidates(probe, baseline, _OTHERS if has_arrows else (*_INSTEAD_OF_ARROWS, *_OTHERS))
    keys = [*(arrows if has_arrows else ()), "Space", *others]
    held = probe.attempt(*(then_idle(*[{"hold": [key]}] * (_TICKS - 4)) for key in keys))
    working = {key: rollout for key, rollout in zip(keys, held, strict=True) if _reacts(rollout, baseline)}
    distinct: dict[str, ProbeRollout] = {}
    for key, rollout in working.items():
        if all(map(rollout.differs_from, distinct.values())):
            distinct[key] = rollout
    can_pause = baseline.distinct_screens(2) > _TICKS / 2
    pausing = [key for key in distinct if can_pause and key not in arrows and distinct[key].distinct_screens(2) == 1]
    playing = [key for key in distinct if key not in pausing] or pausing
    # A key that does the same when it is let go at once acts on the press, and should be pressed anew each time.
    tapped = probe.attempt(*(then_idle({"press": [key]}) for key in playing))
    names = {key: name for name, key in _USUAL.items()}
    return {
        names.get(key, f"key_{key.lower()}"): {"hold" if tap.differs_from(working[key]) else "press": [key]}
        for key, tap in zip(playing, tapped, strict=True)
    }, list(working)


def _candidates(probe: Probe, baseline: ProbeRollout, keys: Sequence[str]) -> list[str]:
    """The keys that may have an effect. Most have none, so they are tried together, and then by halves."""
    if len(keys) <= 2:
        return list(keys)
    if not _any_works(probe, baseline, keys):
        return []
    first = _candidates(probe, baseline, keys[: len(keys) // 2])
    # A game that takes any key needs no list of them all.
    return first if len(first) > 6 else first + _candidates(probe, baseline, keys[len(keys) // 2 :])


def _mouse(probe: Probe, baseline: ProbeRollout) -> dict[str, Input]:
    left, middle, right = (probe.canvas_point(baseline, across) for across in (0.25, 0.5, 0.75))
    grid = [middle, *(probe.canvas_point(baseline, x / 8, y / 8) for x in (1, 3, 5, 7) for y in (3, 5, 7))]
    # A grid of points may miss every piece of a board game, so what is on show is clicked as well.
    shown = [[*(at for _, at in view.sprites), *(at for _, at, _ in view.texts)] for view in baseline.views[-1:]]
    pieces = [clamped(point) for each in shown for point in each[-len(grid) :]]
    for points in (grid, pieces):
        [sweep] = probe.attempt(then_idle(*({"click": point} for point in points)))
        if sweep.differs_from(baseline):
            break
    else:
        return {}
    clicks = [then_idle({"click": left}), then_idle({"click": right}), then_idle(*[{"pointer": left}] * 8)]
    hover, on_left, on_right, held = probe.attempt(then_idle(*({"move": point} for point in points)), *clicks)
    found: dict[str, Input] = {"point": {"move": middle, "aim": True}} if _reacts(hover, baseline) else {}
    if _reacts(sweep, hover) or (sweep.left_page and _reacts(on_left, baseline)):
        is_aimed = on_left.differs_from(on_right) or not on_left.differs_from(baseline)
        kind = "pointer" if held.differs_from(on_left) else "click"
        found["tap"] = {kind: middle, **({"aim": True} if is_aimed else {})}
    return found


def _in_play(probe: Probe, known: Sequence[Input], rest: dict[str, Input]) -> dict[str, Input]:
    """Those of `rest` that work only after a `known` one has: a snake cannot turn to where it is heading."""
    play = [known[tick // 8 % len(known)] for tick in range(_MIXED_TICKS)]

    def mixed(*actions: Input) -> Experiment:
        return Experiment([actions[tick % len(actions)] if tick % 8 >= 4 else each for tick, each in enumerate(play)])

    baseline, together = probe.attempt(mixed({}), mixed(*rest.values()))
    if not together.differs_from(baseline):
        return {}
    rollouts = [together] if len(rest) == 1 else probe.attempt(*map(mixed, rest.values()))
    can_pause = baseline.distinct_screens(6, 12) > 1
    return {
        name: rest[name]
        for name, rollout in zip(rest, rollouts, strict=True)
        if _reacts(rollout, baseline) and not (can_pause and rollout.distinct_screens(6, 12) == 1)
    }
