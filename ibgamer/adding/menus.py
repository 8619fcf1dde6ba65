"""One screen on the way to play, and the inputs that lead on from it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ibgamer.survey import words
from ibgamer.survey.experiments import Experiment, Input, idle
from ibgamer.survey.probe import TICK_MS, Probe, ProbeRollout, clamped
from ibgamer.survey.screens import Change, Screen, is_begin_label

WATCH_TICKS = 24
_LAST_TICKS = 8
_KEY_TICKS = 4
_MAX_ASKED = 5
_MAX_SHOWN = 10
_MAX_SWEEPS = 3
_SWEEP_TAIL = 12
_NAME = "Player"
_SIDEWAYS = ((["ArrowLeft", "a"], ["ArrowUp", "w"]), (["ArrowRight", "d"], ["ArrowDown", "s"]))

Steps = Sequence[Input]


def steering_inputs(side: int, ticks: int) -> list[Input]:
    """Left and up in turn, or on side 1 right and down. Each is let go between, for a game that counts presses."""
    turns = (divmod(tick, _KEY_TICKS) for tick in range(ticks))
    return [{"hold": _SIDEWAYS[side][turn % 2]} if tick < _KEY_TICKS - 1 else {} for turn, tick in turns]


@dataclass(frozen=True)
class Way:
    """Steps that lead to another screen: the `change` that they make, and the `reason` to think so, in words.

    It was `asked` for if the screen named the key or labelled the button. It `wakes` a screen that was still. A way
    that only waits has no `change`. `rollout` is an idle play after it, if there has been one.
    """

    steps: Steps
    change: Change | None
    reason: str
    asked: bool = False
    wakes: bool = False
    rollout: ProbeRollout | None = field(default=None, compare=False)

    @property
    def is_major(self) -> bool:
        return self.wakes or (self.change is not None and self.change.is_major)


class Stop:
    """The screen that some start `steps` reach, from its `parent` by a `way`. Facts are found when first needed.

    It `reacts` if a click or key was seen to change it. `slight_ways` are keys that changed it too little to say how.
    """

    def __init__(self, probe: Probe, steps: Steps, parent: "Stop | None" = None, way: Way | None = None) -> None:
        self.probe, self.steps, self.parent, self.way = probe, list(steps), parent, way
        self.children: list[Stop] = []
        self.reacts = False
        self.slight_ways: list[Way] = []

    @property
    def path(self) -> list["Stop"]:
        return [*(self.parent.path if self.parent else ()), self]

    @cached_property
    def baseline(self) -> ProbeRollout:
        played = self.way and self.way.rollout
        return played or next(self.probe.attempt(self._playing(idle(WATCH_TICKS))))

    @property
    def is_seen(self) -> bool:
        """Whether it has been watched, so that asking about its screen takes no more play."""
        return "baseline" in vars(self) and bool(self.baseline.views)

    @cached_property
    def screen(self) -> Screen:
        """As it begins. A game that nobody plays may soon be over."""
        return Screen.of(self.baseline.views[:10])

    @property
    def moves(self) -> bool:
        return self.baseline.distinct_screens(2, 14) > 4

    @cached_property
    def steered(self) -> list[ProbeRollout]:
        if "keys" not in self.baseline.layout.get("devices", ()):
            return []
        return list(self.probe.attempt(*(self._playing(steering_inputs(side, WATCH_TICKS)) for side in (0, 1))))

    @property
    def steers(self) -> bool:
        """Whether opposite direction keys do different things."""
        return bool(self.steered) and self.steered[0].first_difference(self.steered[1]) is not None

    @property
    def steers_sideways(self) -> bool:
        """Whether left and right do so before up is tried, which may only start the game."""
        return self.steers and (self.steered[0].first_difference(self.steered[1]) or 0) <= _KEY_TICKS

    def steering_does(self, change: Change) -> bool:
        """Whether a direction key takes the same things away, as on a screen that any key leaves."""
        afters = (Screen.of(each.views[7:14], 0) for each in self.steered)
        return change.kinds > 0 and any(len(change.marks & it.marks) <= 0.2 * len(change.marks) for it in afters)

    def shown_ways(self, shown: Steps) -> Iterator[Way]:
        """By the fewest of the user's next inputs that lead anywhere. In `shown`, each has a wait before it."""
        done = 2 * sum("wait" not in step for step in self.steps)
        ends = range(done + 2, min(len(shown), done + 2 * _MAX_SHOWN) + 1, 2)
        return self._ways([shown[done + 1 : done + 2], *(shown[done:end] for end in ends)] if ends else [], asked=True)

    def asked_ways(self) -> Iterator[Way]:
        """By the keys that a prompt names, and the buttons that say start or the like."""
        views = self.baseline.views
        texts = list({each.text: each for view in views[::3] for each in view.texts}.values())
        labels = [(label, at) for label, at, _ in self.baseline.layout["elements"]]
        labels += [(each.text, each.at) for each in texts]
        labels += [(re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name), at) for name, at in views[-1].sprites]
        prompts = [each for each in texts if words.PROMPT.search(each.text)]
        keys = [{"press": [key]} for each in prompts for key in words.keys_named(each.text)]
        keys += [{"press": ["Space"]} for each in prompts if re.search(r"\b(any|a) key", each.text, re.IGNORECASE)]
        clicks = [at for label, at in labels if is_begin_label(label)]
        clicks += [each.at for each in prompts if re.search("click|tap|touch", each.text, re.IGNORECASE)]
        clicks += [at for label, at in labels if _is_mode(label)][:2]
        inputs = _distinct([*keys, *({"click": clamped(at)} for at in clicks)])[:_MAX_ASKED]
        return self._ways([[*self._naming(), each] for each in inputs], asked=True)

    def usual_ways(self) -> Iterator[Way]:
        """By what led here, Space, Enter, and a click on the middle."""
        devices = self.baseline.layout["devices"]
        inputs = [step for step in (self.way.steps if self.way else ()) if "wait" not in step][-1:]
        inputs += [{"press": [key]} for key in ("Space", "Enter") if "keys" in devices]
        inputs += [{"click": self.probe.canvas_point(self.baseline, 0.5)}] if {"mouse", "touch"} & {*devices} else []
        return self._ways([[*self._naming(), each] for each in _distinct(inputs)])

    def swept_ways(self) -> Iterator[Way]:
        """By any other key or point. All are tried in one play, and then those that came before a change, alone."""
        inputs = self._sweep_inputs()
        baseline = None
        for _ in range(_MAX_SWEEPS):
            if not inputs:
                return
            played = [*inputs, *idle(_SWEEP_TAIL)]
            baseline = baseline or next(self.probe.attempt(self._playing(idle(len(played)))))
            sweep = next(self.probe.attempt(self._playing(played)))
            first = sweep.first_difference(baseline)
            if first is None and not sweep.left_page:
                return
            self.reacts = True
            changed = (tick for tick in range(first or 0, len(sweep.views)) if self._change(sweep, baseline, tick, 4))
            last = next(changed, len(sweep.views) if sweep.left_page else None)
            suspects = [first or 0] if last is None else [last, first or 0, last - 1]
            alone = _distinct([inputs[min(max(tick - 1, 0), len(inputs) - 1)] for tick in suspects])
            yield from self._ways([[each] for each in alone] + [[each, each] for each in alone[:1] if last is not None])
            if last is None:
                return
            inputs = inputs[max(1, last) :]

    def _sweep_inputs(self) -> list[Input]:
        layout, view = self.baseline.layout, self.baseline.views[-1]
        labelled = [*((label, at) for label, at, _ in layout["elements"]), *((it.text, it.at) for it in view.texts)]
        asides = [clamped(at) for label, at in labelled if words.ASIDE.search(label) and len(label) < 20]
        points = [at for label, at in labelled if len(label) < 30][:12] + layout["drawn"][:8]
        grid = [(0.5, y / 20) for y in (12, 14, 10, 16, 8, 13, 11, 15, 9, 17, 18, 7, 6, 4)]
        grid += [(x, y) for y in (0.5, 0.7, 0.3, 0.9) for x in (0.3, 0.7, 0.1, 0.9)]
        points += [self.probe.canvas_point(self.baseline, *point) for point in grid]
        away = [
            at for at in map(clamped, points) if all(abs(at[1] - y) > 0.03 or abs(at[0] - x) > 0.1 for x, y in asides)
        ]
        keys = [key for each in view.texts for key in words.keys_named(each.text)][:6]
        keys += ["ArrowUp", "ArrowRight", "x", "z", "s", "1", "e", "n", "p", "Escape"]
        presses = [{"press": [key]} for key in keys if "keys" in layout["devices"]]
        return _distinct([*({"click": at} for at in away if {"mouse", "touch"} & {*layout["devices"]}), *presses])

    def _naming(self) -> list[Input]:
        """The steps that fill in an empty text field."""
        fields = [at for _, at, is_field in self.baseline.layout["elements"] if is_field]
        return [{"click": clamped(fields[0])}, {"type": _NAME}] if fields else []

    def _playing(self, inputs: Sequence[Input], *more: Input) -> Experiment:
        return Experiment(inputs, entries={"start": [*self.steps, *more]})

    @cached_property
    def _tried(self) -> list[Steps]:
        return []

    def _ways(self, candidates: Sequence[Steps], asked: bool = False) -> Iterator[Way]:
        fresh = [steps for steps in candidates if steps not in self._tried]
        rollouts = self.probe.attempt(*(self._playing(idle(WATCH_TICKS), *steps) for steps in fresh))
        for steps, rollout in zip(fresh, rollouts, strict=True):
            self._tried.append(steps)
            if len(rollout.views) > _LAST_TICKS and (way := self._way(steps, rollout, asked)):
                yield way

    def _change(self, rollout: ProbeRollout, baseline: ProbeRollout, tick: int, ticks: int) -> Change:
        """What has gone at those ticks, of what is still there without the input."""
        steady = self.screen & Screen.of(baseline.views[tick : tick + ticks], 0.5)
        return Change.between(steady, self._ever, Screen.of(rollout.views[tick : tick + ticks], 0))

    @cached_property
    def _ever(self) -> Screen:
        return Screen.of(self.baseline.views, 0)

    def _way(self, steps: Steps, rollout: ProbeRollout, asked: bool) -> Way | None:
        end = len(rollout.views) - _LAST_TICKS
        change = self._change(rollout, self.baseline, end, _LAST_TICKS)
        # Play may be over again, and the menu back, by the end of the watch.
        if not change.is_major and (early := self._change(rollout, self.baseline, 2, _LAST_TICKS)).is_major:
            change, end = early, 2
        wakes = self.baseline.distinct_screens(4) <= 4 and rollout.distinct_screens(0, 14) > 11
        if rollout.views[0].page != self.baseline.views[0].page:
            change = Change(self.screen.marks, 1, frozenset(), frozenset(), 1)
        if not change and not wakes:
            if rollout.checksums[-1] != self.baseline.checksums[-1] and "press" in steps[-1]:
                self.slight_ways.append(Way(steps, change, "the keys began to steer", asked, rollout=rollout))
            return None
        gone = [len(change.marks.difference(view.marks)) for view in rollout.views]
        lingers = [bool(change.cues & Screen.of([view]).cues) for view in rollout.views]
        settled = max((tick + 1 for tick in range(end) if gone[tick] < 0.8 * gone[end] or lingers[tick]), default=0)
        wait = [{"wait": settled * TICK_MS}] if settled else []
        return Way([*steps, *wait], change, _reason(change, wakes), asked, wakes, None if wait else rollout)


def _is_mode(label: str) -> bool:
    return len(label) < 20 and bool(words.MODE.search(label)) and not words.ASIDE.search(label)


def _reason(change: Change, wakes: bool) -> str:
    if gone := change.cues or change.texts:
        return f"{min(gone)!r:.60} went away"
    return "the still screen began to move" if wakes else "the screen was replaced"


def _distinct(inputs: Sequence[Input]) -> list[Input]:
    return [each for index, each in enumerate(inputs) if each not in inputs[:index]]
