"""Which keys and clicks a game reacts to."""

from collections.abc import Sequence

from ibgamer.adding.draft import Guess
from ibgamer.adding.trials import Input, Lab, Take, Trial, clamped, idle, point_in

_TICKS = 14
_MIXED_TICKS = 40
_USUAL = {"left": "ArrowLeft", "right": "ArrowRight", "up": "ArrowUp", "down": "ArrowDown", "space": "Space"}
_INSTEAD_OF_ARROWS = ("w", "a", "s", "d", "i", "j", "k", "l")
# Not P, R, M, N or Escape, which pause, restart and mute; and not Enter, which mostly does.
_OTHERS = ("z", "x", "c", "f", "e", "q", "Shift", "Control", "1", "2", "3", "4")


def find_actions(lab: Lab) -> Guess[dict[str, Input]]:
    still, again = lab.run([Trial(idle(_TICKS))] * 2)
    hears, viewport = still.layout["hears"], lab.draft.definition.viewport
    usual: dict[str, Input] = {name: {"hold": [key]} for name, key in _USUAL.items() if "keys" in hears}
    tap: dict[str, Input] = {"tap": {"click": point_in(still, viewport, 0.5, 0.5)}} if "mouse" in hears else {}
    if still.sums != again.sums:
        why = "Two plays without input differed, so an input's effect cannot be told from chance."
        return Guess({"wait": {}, **usual, **tap}, "", f"{why} These are the usual ones. Give others with --action.")
    keys, tried = _keys(lab, still) if usual else ({}, [])
    found = keys | (_mouse(lab, still) if tap else {})
    if keys and (rest := {name: action for name, action in usual.items() if _USUAL[name] not in tried}):
        found |= _in_play(lab, list(keys.values()), rest)
    if not found:
        why = "It listens only for touches" if hears == ["touch"] else "No key or click changed the screen"
        return Guess({"wait": {}, **usual, **tap}, "", f"{why}. Check `start`, or give the actions with --action.")
    ordered = {name: found[name] for name in [*_USUAL, *found] if name in found}
    return Guess(
        {"wait": {}, **ordered},
        "Each of these made the screen differ from a play without it. Add any key that matters only later.",
    )


def _reacts(still: Take, take: Take) -> bool:
    return not take.left and take.sums != still.sums


def _any_works(lab: Lab, still: Take, keys: Sequence[str]) -> bool:
    """They take turns, since opposite keys may cancel out."""
    turns = [{"hold": list(keys[tick // 3 :: 4])} for tick in range(12)]
    [take] = lab.each([Trial([*turns, *idle(_TICKS - len(turns))])])
    return take.sums != still.sums


def _keys(lab: Lab, still: Take) -> tuple[dict[str, Input], list[str]]:
    """The actions, and every key that had an effect, also if it only pauses or does what another does."""
    arrows = list(_USUAL.values())[:4]
    has_arrows = _any_works(lab, still, arrows)
    others = _among(lab, still, _OTHERS if has_arrows else (*_INSTEAD_OF_ARROWS, *_OTHERS))
    keys = [*(arrows if has_arrows else ()), "Space", *others]
    takes = zip(keys, lab.each([Trial([{"hold": [key]}] * (_TICKS - 4) + idle(4)) for key in keys]), strict=True)
    working = {key: take for key, take in takes if _reacts(still, take)}
    distinct: dict[str, Take] = {}
    for key, take in working.items():
        if not any(take.sums == other.sums for other in distinct.values()):
            distinct[key] = take
    playing = {key: take for key, take in distinct.items() if key in arrows or not _pauses(still, take)} or distinct
    # A key that does the same when it is let go at once acts on the press, and should be pressed anew each time.
    taps = lab.each([Trial([{"press": [key]}, *idle(_TICKS - 1)]) for key in playing])
    names = {key: name for name, key in _USUAL.items()}
    return {
        names.get(key, f"key_{key.lower()}"): {"press" if tap.sums == take.sums else "hold": [key]}
        for (key, take), tap in zip(playing.items(), taps, strict=True)
    }, list(working)


def _pauses(still: Take, take: Take) -> bool:
    return len(set(take.sums[2:])) == 1 and len(set(still.sums[2:])) > _TICKS / 2


def _among(lab: Lab, still: Take, keys: Sequence[str]) -> list[str]:
    """The keys that may have an effect. Most have none, so they are tried together, and then by halves."""
    if len(keys) <= 2:
        return list(keys)
    if not _any_works(lab, still, keys):
        return []
    first = _among(lab, still, keys[: len(keys) // 2])
    # A game that takes any key needs no list of them all.
    return first if len(first) > 6 else first + _among(lab, still, keys[len(keys) // 2 :])


def _mouse(lab: Lab, still: Take) -> dict[str, Input]:
    def at(across: float, down: float = 0.5) -> list[float]:
        return point_in(still, lab.draft.definition.viewport, across, down)

    def trial(*inputs: Input) -> Trial:
        return Trial([*inputs, *idle(_TICKS - len(inputs))])

    points = [at(0.5), *(at(x / 8, y / 8) for x in (1, 3, 5, 7) for y in (3, 5, 7))]
    # A grid of points may miss every piece of a board game, so what is on show is clicked as well.
    shown = [[*(at for _, at in sight.cast), *(at for _, at, _ in sight.texts)] for sight in still.sights[-1:]]
    pieces = [clamped(point) for each in shown for point in each[-len(points) :]]
    for tried in (points, pieces):
        [sweep] = lab.each([trial(*({"click": point} for point in tried))])
        if sweep.sums != still.sums:
            points = tried
            break
    else:
        return {}
    clicks = [trial({"click": at(0.25)}), trial({"click": at(0.75)}), trial(*[{"pointer": at(0.25)}] * 8)]
    hover, on_left, on_right, held = lab.each([trial(*({"move": point} for point in points)), *clicks])
    found: dict[str, Input] = {"point": {"move": at(0.5), "aim": True}} if _reacts(still, hover) else {}
    if _reacts(hover, sweep) or (sweep.left and _reacts(still, on_left)):
        is_aimed = on_left.sums != on_right.sums or on_left.sums == still.sums
        kind = "click" if held.sums == on_left.sums else "pointer"
        found["tap"] = {kind: at(0.5), **({"aim": True} if is_aimed else {})}
    return found


def _in_play(lab: Lab, known: Sequence[Input], rest: dict[str, Input]) -> dict[str, Input]:
    """A key may work only after another has: a snake cannot turn to where it is heading."""
    play = [known[tick // 8 % len(known)] for tick in range(_MIXED_TICKS)]

    def mixed(*actions: Input) -> Trial:
        return Trial([actions[tick % len(actions)] if tick % 8 >= 4 else each for tick, each in enumerate(play)])

    base, together = lab.each([mixed({}), mixed(*rest.values())])
    if base.sums == together.sums:
        return {}
    takes = [together] if len(rest) == 1 else lab.each([mixed(action) for action in rest.values()])
    pairs = zip(rest.items(), takes, strict=True)
    return {name: action for (name, action), take in pairs if _reacts(base, take) and not _stops(base, take)}


def _stops(base: Take, take: Take) -> bool:
    return len(set(take.sums[6:12])) == 1 and len(set(base.sums[6:12])) > 1
