"""Which keys and clicks a game reacts to."""

from collections.abc import Sequence

from ibgamer.trainer.adding.draft import Guess
from ibgamer.trainer.adding.trials import Input, Lab, Take, Trial, idle, point_in, shuffled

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
    found = (_keys(lab, still, usual) if usual else {}) | (_mouse(lab, still) if tap else {})
    if found and (rest := {name: action for name, action in usual.items() if name not in found}):
        found |= _in_play(lab, list(found.values()), rest)
    if not found:
        why = "It listens only for touches" if hears == ["touch"] else "No key or click changed the screen"
        return Guess({"wait": {}, **usual, **tap}, "", f"{why}. Check `start`, or give the actions with --action.")
    ordered = {name: found[name] for name in [*_USUAL, *found] if name in found}
    return Guess({"wait": {}, **ordered}, "Each of these made the screen differ from a play without it.")


def _reacts(still: Take, take: Take) -> bool:
    return not take.left and take.sums != still.sums


def _holding(action: Input) -> Trial:
    return Trial([action] * (_TICKS - 4) + idle(4))


def _keys(lab: Lab, still: Take, usual: dict[str, Input]) -> dict[str, Input]:
    takes = dict(zip(_USUAL.values(), lab.each([_holding(action) for action in usual.values()]), strict=True))
    has_arrows = any(_reacts(still, take) for key, take in takes.items() if key.startswith("Arrow"))
    others = _among(lab, still, _OTHERS if has_arrows else (*_INSTEAD_OF_ARROWS, *_OTHERS))
    takes |= zip(others, lab.each([_holding({"hold": [key]}) for key in others]), strict=True)
    distinct: dict[str, Take] = {}
    for key, take in takes.items():
        is_twin = any(take.sums == other.sums for other in distinct.values())
        if _reacts(still, take) and not is_twin:
            distinct[key] = take
    playing = {key: take for key, take in distinct.items() if not _pauses(still, take)} or distinct
    # A key that does the same when it is let go at once acts on the press, and should be pressed anew each time.
    taps = lab.each([Trial([{"press": [key]}, *idle(_TICKS - 1)]) for key in playing])
    names = {key: name for name, key in _USUAL.items()}
    return {
        names.get(key, f"key_{key.lower()}"): {"press" if tap.sums == take.sums else "hold": [key]}
        for (key, take), tap in zip(playing.items(), taps, strict=True)
    }


def _pauses(still: Take, take: Take) -> bool:
    return len(set(take.sums[2:])) == 1 and len(set(still.sums[2:])) > _TICKS / 2


def _among(lab: Lab, still: Take, keys: Sequence[str]) -> list[str]:
    """The keys that have an effect. Most have none, so they are tried together, and then by halves."""
    turns = [{"hold": list(keys[turn % 4 :: 4] if keys[1:] else keys)} for turn in range(_TICKS - 2)]
    [take] = lab.each([Trial([*turns, *idle(2)])])
    if take.sums == still.sums or len(keys) == 1:
        return list(keys) if _reacts(still, take) else []
    half = len(keys) // 2
    first = _among(lab, still, keys[:half])
    # A game that takes any key needs no list of them all.
    return first if len(first) > 6 else first + _among(lab, still, keys[half:])


def _mouse(lab: Lab, still: Take) -> dict[str, Input]:
    middle, left, right = (point_in(still, lab.draft.definition.viewport, x, 0.5) for x in (0.5, 0.25, 0.75))
    points = [point_in(still, lab.draft.definition.viewport, x / 8, y / 8) for x in (1, 3, 5, 7) for y in (3, 5, 7)]
    once = [[{"click": left}], [{"click": right}], [{"move": left}, {"move": right}], [{"pointer": left}] * 8]
    trials = [Trial([*inputs, *idle(_TICKS - len(inputs))]) for inputs in once]
    on_left, on_right, moved, held = lab.each(trials)
    found: dict[str, Input] = {"point": {"move": middle, "aim": True}} if _reacts(still, moved) else {}
    if found:
        [still] = lab.each([Trial([{"move": left}, *idle(_TICKS - 1)])])
    if _reacts(still, on_left) or _reacts(still, held) or (not found and _reacts(still, on_right)):
        kind = "click" if held.sums == on_left.sums else "pointer"
        aim = {"aim": True} if on_left.sums != on_right.sums else {}
        return found | {"tap": {kind: middle, **aim}}
    all_over = [{"click": point} for point in [middle, *points]]
    sweep, hover = lab.each([Trial([*all_over, {}]), Trial([*({"move": each["click"]} for each in all_over), {}])])
    return found | ({"tap": {"click": middle, "aim": True}} if _reacts(hover, sweep) else {})


def _in_play(lab: Lab, known: Sequence[Input], rest: dict[str, Input]) -> dict[str, Input]:
    """A key may work only after another has: a snake cannot turn to where it is heading."""
    play = shuffled(known, _MIXED_TICKS, seed=1, hold=8)

    def mixed(action: Input) -> Trial:
        return Trial([action if tick % 8 >= 4 else each for tick, each in enumerate(play)])

    base, *takes = lab.each([mixed({}), *map(mixed, rest.values())])
    twins = [take.sums for take in lab.each([mixed(action) for action in known[:2]])] if _any(base, takes) else []
    pairs = zip(rest.items(), takes, strict=True)
    return {
        name: action
        for (name, action), take in pairs
        if _reacts(base, take) and take.sums not in twins and (name != "space" or not _stops(base, take))
    }


def _any(base: Take, takes: Sequence[Take]) -> bool:
    return any(_reacts(base, take) for take in takes)


def _stops(base: Take, take: Take) -> bool:
    return len(set(take.sums[6:12])) == 1 and len(set(base.sums[6:12])) > 1
