"""Finds the keys and the uses of the mouse that a game reacts to, by comparing each with a play of no input."""

import contextlib
import re
from collections.abc import Iterator, Sequence

from ibgamer.errors import OutOfTimeError
from ibgamer.survey import words
from ibgamer.survey.experiments import Experiment, Input, idle
from ibgamer.survey.probe import Probe, ProbeRollout, clamped
from ibgamer.survey.screens import Change, Screen

_TICKS = 14
# Less than it takes a key to repeat.
_HELD_TICKS = 4
_MIXED_TICKS = 48
_MAX_NAMED = 8
_MAX_BUTTONS = 8
_LABEL = re.compile(r"\w[\w ]{0,20}")
_ARROWS = {"left": "ArrowLeft", "right": "ArrowRight", "up": "ArrowUp", "down": "ArrowDown"}
_WASD = ("a", "d", "w", "s")
_OPPOSITES = {"ArrowRight": "ArrowLeft", "ArrowDown": "ArrowUp", "d": "a", "s": "w"}
_NAMES = {key: name for name, key in _ARROWS.items()} | {"Space": "space"}
_OTHERS = ("z", "x", "c", "v", "f", "e", "q", "j", "k", "l", "i", "Shift", "Control", "1", "2", "3", "4")
# These pause, restart and mute.
_NEVER = ("p", "r", "m", "n", "Escape")

Actions = dict[str, Input]


def then_idle(*inputs: Input) -> Experiment:
    """An experiment of these inputs and then none. With no inputs, it is the baseline."""
    return Experiment([*inputs, *idle(_TICKS - len(inputs))])


def usual_controls(probe: Probe, baseline: ProbeRollout) -> Actions:
    """The arrows, Space and a click, as far as the page listens for them. They are not tried."""
    devices = baseline.layout["devices"]
    keys: Actions = {name: {"hold": [key]} for key, name in _NAMES.items() if "keys" in devices}
    return keys | ({"tap": {"click": probe.canvas_point(baseline, 0.5), "aim": True}} if _has_pointer(baseline) else {})


def _has_pointer(rollout: ProbeRollout) -> bool:
    return bool({"mouse", "touch"} & set(rollout.layout["devices"]))


class ControlSearch:
    """The experiments on one game in play. `instructions` are the lines that its screens have shown.

    `used` are the inputs with which a user has played it.
    """

    def __init__(
        self, probe: Probe, baseline: ProbeRollout, instructions: Sequence[str], used: Sequence[Input] = ()
    ) -> None:
        self._probe, self._baseline, self._instructions = probe, baseline, instructions
        self._told = [key for each in used for key in each.get("press", ())]
        self._told += [key for line in instructions for key in words.keys_named(line) if key not in _NEVER]
        self._tried: dict[str, ProbeRollout] = {}
        self.found: Actions = {}
        self.finished = False
        self.rollouts = [baseline]

    def run(self) -> Actions:
        """The actions that change the screen, by name. When the time runs out, those found so far."""
        has_keys = "keys" in self._baseline.layout["devices"]
        with contextlib.suppress(OutOfTimeError):
            if has_keys:
                self._add_keys([*self._directions(), "Space"])
            if _has_pointer(self._baseline):
                self._add_pointer()
            if has_keys:
                self._add_keys(self._working([key for key in (*self._named(), *_OTHERS) if key not in self._tried]))
                self._add_later_keys()
            self._add_combinations()
            self.finished = True
        return {name: self.found[name] for name in [*_NAMES.values(), *self.found] if name in self.found}

    def _play(self, *plays: Sequence[Input]) -> Iterator[ProbeRollout]:
        return self._probe.attempt(*(then_idle(*inputs) for inputs in plays))

    def _reacts(self, rollout: ProbeRollout) -> bool:
        return rollout.first_difference(self._baseline) is not None

    def _named(self) -> list[str]:
        """The keys that the page's text names, and then those that its listeners do."""
        in_source = [key for key in words.keys_in_source(self._baseline.layout["keySource"]) if key not in _NEVER]
        keys = [*self._told, *in_source]
        return [key for key in dict.fromkeys(keys) if key not in (*_WASD, *_ARROWS.values())][:_MAX_NAMED]

    def _directions(self) -> list[str]:
        """The arrows and WASD, as far as they work and are not the same."""
        arrows, letters = self._play(*(_in_turn(keys) for keys in (list(_ARROWS.values()), _WASD)))
        has_letters = self._reacts(letters) and letters.differs_from(arrows)
        return [*(_ARROWS.values() if self._reacts(arrows) else ()), *(_WASD if has_letters else ())]

    def _working(self, keys: Sequence[str]) -> list[str]:
        """The keys that may have an effect. Most have none, so they are tried together, and then by halves."""
        keys = list(dict.fromkeys(keys))
        if len(keys) <= 2:
            return keys
        [together] = self._play(_in_turn(keys))
        if not together.differs_from(self._baseline):
            return []
        first = self._working(keys[: len(keys) // 2])
        # A game that takes any key needs no list of them all.
        return first if len(first) > 6 else first + self._working(keys[len(keys) // 2 :])

    def _add_keys(self, keys: Sequence[str]) -> None:
        working = []
        for key, held in zip(keys, self._play(*([{"hold": [key]}] * _HELD_TICKS for key in keys)), strict=True):
            same = [other for other, rollout in self._tried.items() if not held.differs_from(rollout)]
            # A snake that cannot turn back goes on alike for both keys of its way.
            is_new = self._reacts(held) and (
                not same or (same == [_OPPOSITES.get(key)] and self._baseline.distinct_screens() == 1)
            )
            self._tried[key] = held
            if is_new and (key in _ARROWS.values() or not self._stops_play(held, self._baseline)):
                self.found[_name(key)] = {"hold": [key]}
                self.rollouts.append(held)
                working.append(key)
        # A key that does the same when it is let go at once acts on the press, and should be pressed anew each time.
        for key, tapped in zip(working, self._play(*([{"press": [key]}] for key in working)), strict=True):
            if not tapped.differs_from(self._tried[key]):
                self.found[_name(key)] = {"press": [key]}

    def _stops_play(self, rollout: ProbeRollout, baseline: ProbeRollout) -> bool:
        """Whether the input only paused the game, or left it."""
        shown, usual = Screen.of(rollout.views), Screen.of(baseline.views, 0)
        paused = any(map(words.PAUSE.match, shown.texts - usual.texts)) or bool(shown.cues - usual.cues)
        froze = baseline.distinct_screens(2) > len(baseline.views) / 2 and rollout.distinct_screens(2) == 1
        return paused or froze or len(rollout.views) < min(3, len(baseline.views))

    def _add_later_keys(self) -> None:
        """The keys that work only after another has: a snake cannot turn to where it is heading."""
        directions = _WASD if self.found.keys() & set(map(_name, _WASD)) else _ARROWS.values()
        keys = dict.fromkeys([*directions, "Space", *list(dict.fromkeys(self._told))[:6]])
        idle_keys = [key for key in keys if key not in self._tried or not self._reacts(self._tried[key])]
        known = list(self.found.values()) or [{}]
        play = [known[tick // 8 % len(known)] for tick in range(_MIXED_TICKS)]
        # A key that is pressed anew would overrule the one on trial.
        play = [{} if "press" in each and tick % 8 >= 2 else each for tick, each in enumerate(play)]

        def mixed(keys: Sequence[str]) -> Experiment:
            extra = [
                [keys[(tick // 2 + tick // 8) % len(keys)]] if keys and tick % 8 >= 3 else []
                for tick in range(_MIXED_TICKS)
            ]
            return Experiment(
                [{**it, "hold": [*it.get("hold", ()), *more]} for it, more in zip(play, extra, strict=True)]
            )

        if not idle_keys:
            return
        baseline, together = self._probe.attempt(mixed([]), mixed(idle_keys))
        if together.differs_from(baseline):
            alone = self._probe.attempt(*(mixed([key]) for key in idle_keys))
            for key, rollout in zip(idle_keys, alone, strict=True):
                first = rollout.first_difference(baseline)
                # After the end, a key may only start the game again.
                if first is not None and not _is_other_screen(baseline, first) and rollout.distinct_screens(first) > 1:
                    kinds = {kind for each in directions for kind in self.found.get(_name(each), ())}
                    self.found[_name(key)] = {"press" if key in directions and kinds == {"press"} else "hold": [key]}

    def _add_pointer(self) -> None:
        probe, baseline = self._probe, self._baseline
        left, middle, right = (probe.canvas_point(baseline, across) for across in (0.25, 0.5, 0.75))
        if baseline.layout["pointerLocked"]:
            turns: Actions = {"look_left": {"move_by": [-20, 0]}, "look_right": {"move_by": [20, 0]}}
            turns |= {"look_up": {"move_by": [0, -20]}, "look_down": {"move_by": [0, 20]}, "fire": {"click": middle}}
            self._add_each(turns)
            return
        grid = [middle, *(probe.canvas_point(baseline, x / 8, y / 8) for y in (5, 3, 7) for x in (1, 3, 5, 7))]
        # A grid of points may miss every piece of a board game, so what is on show is clicked as well.
        buttons = [at for label, at, _ in baseline.layout["elements"] if not words.ASIDE.search(label)]
        labels = [each.at for each in baseline.views[-1].texts if not words.ASIDE.search(each.text)]
        shown = [*buttons[:12], *baseline.layout["drawn"][:60:5], *labels[:12]]
        points = grid
        for points in filter(None, (grid, *([clamped(at) for at in shown[at : at + 12]] for at in (0, 12, 24)))):
            hover, sweep = self._play([{"move": at} for at in points], [{"click": at} for at in points])
            if self._reacts(hover) and sum(map(str.__ne__, hover.checksums, baseline.checksums)) > 0.7 * len(points):
                self.found["point"] = {"move": middle, "aim": True}
            # In a game of keys, a click may only pause it or open its menu.
            if sweep.differs_from(hover) and not (self._is_keyed() and self._stops_play(sweep, hover)):
                self.rollouts.append(sweep)
                on_left, on_right, held = self._play([{"click": left}], [{"click": right}], [{"pointer": left}] * 8)
                is_aimed = on_left.differs_from(on_right) or not self._reacts(on_left)
                kind = "pointer" if held.differs_from(on_left) and self._reacts(on_left) else "click"
                self.found["tap"] = {kind: middle, **({"aim": True} if is_aimed else {})}
                if kind == "pointer" and is_aimed:
                    self.found["click"] = {"click": middle, "aim": True}
                break
        else:
            hover, held = self._play([{"move": at} for at in grid], [{"pointer": at} for at in grid])
            if held.differs_from(hover) and not self._stops_play(held, hover):
                self.found["tap"] = {"pointer": middle, "aim": True}
        self._add_buttons()
        self._add_drags([middle, *(clamped(at) for at in shown[:3])])
        told = " ".join(self._instructions).lower()
        self._add_each(
            {"wheel_down": {"wheel": 100}, "wheel_up": {"wheel": -100}} if "wheel" in baseline.layout["devices"] else {}
        )
        if "right" in told and ("click" in told or "mouse" in told):
            hover, clicked = self._play([{"move": at} for at in points], [{"right_click": at} for at in points])
            self.found |= {"right_click": {"right_click": middle, "aim": True}} if clicked.differs_from(hover) else {}

    def _is_keyed(self) -> bool:
        return sum("hold" in each or "press" in each for each in self.found.values()) > 1

    def _add_buttons(self) -> None:
        """The few labelled buttons with which a game is played, since an aimed click seldom hits one by chance."""
        labelled = {label.lower(): at for label, at, _ in self._baseline.layout["elements"] if _LABEL.fullmatch(label)}
        buttons = {
            f"click_{label}".replace(" ", "_"): at
            for label, at in labelled.items()
            if not (words.ASIDE.search(label) or re.search("new|start", label))
        }
        if "tap" in self.found and not self._is_keyed() and len(buttons) <= _MAX_BUTTONS:
            self._add_each({name: {"click": clamped(at)} for name, at in buttons.items()})

    def _add_drags(self, starts: Sequence[list[float]]) -> None:
        """A drag counts where it does more than a click at either of its ends, and the pointer alone steers nothing."""
        tap = self.found.get("tap", {"pointer": None, "aim": True})
        is_likely = "point" not in self.found and tap.keys() >= {"pointer", "aim"}
        if not is_likely and not any(map(words.DRAG.search, self._instructions)):
            return
        ends = [clamped([x + (0.2 if x < 0.5 else -0.2), y + 0.15 * (at % 2)]) for at, (x, y) in enumerate(starts)]
        pairs = list(zip(starts, ends, strict=True))
        plays = (
            [each for pair in pairs for each in ({"drag": pair}, {}, {})],
            [each for start, end in pairs for each in ({"click": start}, {"move": end}, {})],
            [each for _, end in pairs for each in ({}, {"click": end}, {})],
        )
        dragged, *others = self._play(*plays)
        if self._reacts(dragged) and all(dragged.checksums[-3:] != each.checksums[-3:] for each in others):
            self.found["drag"] = {"drag": [starts[0], ends[0]], "aim": True}
            if "tap" not in self.found or "click" in self.found["tap"]:
                self.found["hold"] = {"pointer": starts[0], "aim": True}

    def _add_each(self, actions: Actions) -> None:
        rollouts = self._play(*([action] * 6 for action in actions.values()))
        self.found |= {name: actions[name] for name, it in zip(actions, rollouts, strict=True) if self._reacts(it)}

    def _add_combinations(self) -> None:
        """Moving while jumping, thrusting or firing, where the two together do what neither does alone."""
        held = {name: action for name, action in self.found.items() if "hold" in action}
        sideways = [name for name in held if name in ("left", "right", "key_a", "key_d")][:2]
        others = [name for name in ("space", "up", "key_w", "tap", "key_x", "key_z") if name in self.found][:2]
        for other in others if sideways else ():
            pair = [self.found[sideways[-1]], self.found[other]]
            both, *alone = self._play(*([action] * 6 for action in (_together(*pair), *pair)))
            if all(map(both.differs_from, alone)):
                for side in sideways:
                    self.found[f"{side}_{other}"] = _together(self.found[side], self.found[other])


def _name(key: str) -> str:
    return _NAMES.get(key, f"key_{key.lower()}")


def _in_turn(keys: Sequence[str]) -> list[Input]:
    """Each key for a while. They take turns, since opposite keys may cancel out."""
    return [{"hold": list(keys[tick // 3 :: 4])} for tick in range(12)]


def _together(one: Input, other: Input) -> Input:
    return {**one, **other, "hold": [*one.get("hold", ()), *other.get("hold", ())]}


def _is_other_screen(rollout: ProbeRollout, tick: int) -> bool:
    first, then = Screen.of(rollout.views[:6]), Screen.of(rollout.views[max(0, tick - 2) : tick], 0)
    return Change.between(first, first, then).is_major or any(map(words.END.search, then.texts - first.texts))
