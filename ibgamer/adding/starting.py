"""How a game starts: wait until it has loaded, search its menus for the screen that is play, and shorten the way."""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from ibgamer.adding.draft import Candidate, Guess
from ibgamer.adding.menus import WATCH_TICKS, Steps, Stop, Way, steering_inputs
from ibgamer.errors import OutOfTimeError
from ibgamer.survey import words
from ibgamer.survey.experiments import Experiment, Input, idle
from ibgamer.survey.probe import TICK_MS, PageView, Probe
from ibgamer.survey.screens import Screen

_MAX_STOPS = 24
_MAX_DEAD_ENDS = 3
_WAITS_MS = (2500, 5000, 15000)
_LIKELY_MERIT = 3
_MOST_WORDS = 25
_INTRODUCTION_TICKS = 80
_SAME_SCREEN = 0.85
_PROOF_SEEDS = (2, 3)
_BEGIN_KEYS = ({"press": ["Space"]}, {"press": ["Enter"]})
_STATUS = re.compile(r"score|point|li[fv]e|level|time|health|wave|dist|money|coin", re.IGNORECASE)


def loading_wait(views: Sequence[PageView]) -> list[Input]:
    """The step that waits until there is something to see, and it is no loading screen."""

    def is_ready(view: PageView) -> bool:
        said = [*view.scenes, *(each.text for each in view.texts if len(each.text) < 30)]
        shown = len(view.marks) > min(3, len(views[-1].marks) - 1)
        return view.perception == views[-1].perception and shown and not any(map(words.LOADING.search, said))

    ticks = next((tick for tick, view in enumerate(views) if is_ready(view)), 0)
    return [{"wait": (ticks + 1) * TICK_MS}]


class MenuSearch:
    """A depth-first search from the loaded page. `stops` are the screens that it has seen so far."""

    def __init__(self, probe: Probe, loading: Steps, on_progress: Callable[[str], None], shown: Steps = ()) -> None:
        self._probe, self._on_progress, self._shown = probe, on_progress, shown
        self.stops = [Stop(probe, loading)]
        self._steering: set[Stop] = set()
        self._dead_ends = 0
        self._is_late: Callable[[], bool] = lambda: False

    def run(self, is_late: Callable[[], bool] = lambda: False) -> list[Stop]:
        """The screens, the likeliest to be play first. Once it `is_late`, a likely one will do."""
        self._is_late = is_late
        with contextlib.suppress(OutOfTimeError):
            self._explore(self.stops[0])
        return sorted(self.stops, key=self.merit, reverse=True)

    def _explore(self, stop: Stop) -> bool:
        """Whether the search is over: play was found at or after this screen, or it has gone on long enough."""
        self._on_progress(f"Looking for how it starts: screen {len(self.stops)}")
        for way in self._ways(stop):
            child = Stop(self._probe, _joined([*stop.steps, *way.steps]), stop, way)
            if not self._is_new(child) or (way in stop.slight_ways and not _frees_the_keys(stop, child)):
                continue
            stop.children.append(child)
            self.stops.append(child)
            if self._explore(child) or self._dead_ends >= _MAX_DEAD_ENDS:
                return True
        self._dead_ends += not stop.children
        return self._looks_like_play(stop) or len(self.stops) >= _MAX_STOPS

    def _ways(self, stop: Stop) -> Iterator[Way]:
        """The cheapest and likeliest first. The more a screen looks like play, the more a way must change."""
        if not stop.baseline.views or len(self.stops) >= _MAX_STOPS:
            return
        has_status = _has_status(stop)
        yield from (way for way in stop.shown_ways(self._shown) if not stop.steers or self._leaves_menu(stop, way))
        yield from (way for way in stop.asked_ways() if way.is_major or not has_status)
        if stop.steers:
            self._steering.add(stop)
        yield from (way for way in stop.usual_ways() if not (stop.steers or has_status) or self._leaves_menu(stop, way))
        if not stop.steers_sideways and not stop.children:
            yield from [way for way in stop.slight_ways if not stop.steers or way.steps[-1] in _BEGIN_KEYS][:2]
        if self._looks_like_play(stop) or (self._is_late() and max(map(self.merit, self.stops)) >= _LIKELY_MERIT):
            return
        yield from (way for way in stop.swept_ways() if not has_status or way.is_major)
        waits = sum(1 for _ in takewhile(lambda each: each.way and each.way.change is None, reversed(stop.path)))
        is_waiting = stop.baseline.distinct_screens() > 1 if waits else not stop.reacts or not has_status
        if waits < len(_WAITS_MS) and is_waiting and not self._looks_like_play(stop):
            yield Way([{"wait": _WAITS_MS[waits]}], None, "")

    def _leaves_menu(self, stop: Stop, way: Way) -> bool:
        """Whether a way leads on from a screen that may well be play itself."""
        if way.change and way.change.cues:
            return True
        first = not stop.parent or not stop.moves
        return first and (way.is_major or bool(way.change and (way.change.texts or stop.steering_does(way.change))))

    def _is_new(self, stop: Stop) -> bool:
        """Whether it is no end screen, no pause, and none that has been seen."""
        if len(stop.baseline.views) < 4 or not stop.parent or not stop.way:
            return False
        fresh = stop.screen.texts - stop.parent.screen.texts
        if any(len(text) < 16 and words.PAUSE.match(text) for text in fresh):
            return False
        if any(map(words.END.match, fresh)) and not stop.steers:
            return False
        if stop.way.change is None or stop.way.wakes:
            return True
        seen = (each.screen for each in self.stops if each is not stop.parent)
        return not any(it.likeness(stop.screen) > _SAME_SCREEN and it.wording == stop.screen.wording for it in seen)

    def _looks_like_play(self, stop: Stop) -> bool:
        if stop.screen.cues and stop.children:
            return False
        if stop in self._steering or _takes_one_key(stop):
            return True
        if stop.screen.cues or not any(each.way and each.way.is_major for each in stop.path):
            return _has_status(stop) and stop.reacts and not stop.children
        has_numbers = any("0" in text for text in stop.screen.texts if len(text) < 20)
        signs = (stop.moves, has_numbers, stop.reacts and not stop.children)
        return _has_status(stop) or sum(signs) >= 2

    def merit(self, stop: Stop) -> float:
        """How much speaks for it being play, from what has been found out about it."""
        if not stop.is_seen:
            return -99
        ways = [each.way for each in stop.path if each.way]
        onward = [each.way for each in stop.children if each.way and each.way.change is not None]
        signs = (
            (4, stop in self._steering),
            (3, _takes_one_key(stop)),
            (2, _has_status(stop)),
            (1, stop.moves),
            (0.25, stop.reacts),
            (2, any(way.is_major for way in ways)),
            (1, bool(ways) and (ways[-1].asked or ways[-1].is_major)),
            (-1.5, bool(stop.screen.cues)),
            (-2, sum(len(text.split()) for text in stop.screen.wording) > _MOST_WORDS and not _has_status(stop)),
            (-4, any(way.change and way.change.cues for way in onward)),
            (-2, any(way.is_major for way in onward)),
            (-1, any(not _has_status(stop) or way.asked for way in onward)),
            (-4, any(words.END.match(text) or words.WON.match(text) for text in stop.screen.texts)),
        )
        return sum(weight for weight, holds in signs if holds) - 0.3 * len(ways)


def _frees_the_keys(stop: Stop, child: Stop) -> bool:
    """Whether keys steer the child that did not steer its parent."""
    return child.steers_sideways if stop.steers else child.steers


def _takes_one_key(stop: Stop) -> bool:
    """Whether it moves, and a key changes its course and leads nowhere."""
    is_open = stop.parent and stop.way and stop.way.change is not None and not stop.screen.cues and not stop.children
    return bool(is_open and stop.slight_ways and stop.baseline.distinct_screens(0, 5) > 3)


def _has_status(stop: Stop) -> bool:
    """Whether it shows a score, lives or the like."""
    texts = [text for text in stop.screen.texts if len(text) < 30 and not words.NO_SCORE.match(text.replace("li", ""))]
    return any(map(_STATUS.search, texts)) and any("0" in text for text in texts)


def _joined(steps: Steps) -> list[Input]:
    """With one wait where there are several in a row."""
    joined: list[Input] = []
    for step in steps:
        both_wait = joined and "wait" in step and "wait" in joined[-1]
        joined.append({"wait": joined.pop()["wait"] + step["wait"]} if both_wait else step)
    return joined


def settle_start(stop: Stop, others: Sequence[Stop]) -> Guess:
    """The steps to a screen, as short as they can be, and tried on other seeds."""
    probe = stop.probe
    steps, doubt = stop.steps, "The time ran out before these steps were tried on other seeds."
    with contextlib.suppress(OutOfTimeError):
        if not stop.is_seen:
            raise OutOfTimeError
        steps = _with_shortest_wait(probe, stop)
        if steps == stop.steps or stop.steers:
            steps = _without_needless(probe, stop, steps)
        doubt = _unproven(probe, stop, steps if stop.steers else stop.steps)
    if any(each.way and each.way.change and each.way.change.cues for each in stop.children):
        doubt = f"The page still has {min(stop.screen.cues)!r:.60}, so this may be a menu."
    ways = (each.way for each in stop.path if each.way and each.way.reason)
    reasons = [f"After {_named(way.steps)}, {way.reason}." for way in ways]
    runners_up = tuple(Candidate(each.steps, "Another screen that may be play.") for each in others[:2])
    reason = " ".join(reasons[-4:]) or "No key or click led to another screen."
    return Guess(steps, reason, doubt and f"{doubt} Give the steps with --start.", runners_up)


def _named(steps: Steps) -> str:
    return next((step["press"][0] for step in steps if "press" in step), "the click")


def _with_shortest_wait(probe: Probe, stop: Stop) -> list[Input]:
    """Play begins when the keys begin to steer, which a countdown or an introduction may put off."""
    if "steered" not in vars(stop) or not stop.steered or (not stop.steers and _takes_one_key(stop)):
        return stop.steps
    *before, last = stop.steps if "wait" in stop.steps[-1] else [*stop.steps, {"wait": 0}]
    skipped = stop.way.steps[0]["wait"] if stop.way and stop.way.change is None else 0
    steered, waited = stop.steered, last["wait"] - skipped
    if skipped or not stop.steers:
        ticks = skipped // TICK_MS + (WATCH_TICKS if stop.steers else _INTRODUCTION_TICKS)
        entries = {"start": [*before, {"wait": waited}]}
        steered = list(probe.attempt(*(Experiment(steering_inputs(side, ticks), 1, entries) for side in (0, 1))))
    first = steered[0].first_difference(steered[1])
    if first is None or any(words.END.search(it.text) for it in steered[0].views[first - 1].texts if not stop.steers):
        return stop.steps
    waited += first * TICK_MS if first > 6 else 0
    return [*before, *([{"wait": waited}] if waited else [])]


def _reaches(probe: Probe, stop: Stop, steps: Steps, seeds: Sequence[int]) -> Iterator[bool]:
    """For each seed, whether the steps lead to a screen that is more like this one than like any before it."""
    earlier = [each.screen for each in stop.path[:-1] if each.screen.likeness(stop.screen) < _SAME_SCREEN]
    for rollout in probe.attempt(*(Experiment(idle(10), seed, {"start": steps}) for seed in seeds)):
        screen = Screen.of(rollout.views)
        is_nearest = all(screen.likeness(each) < screen.likeness(stop.screen) for each in earlier)
        yield bool(rollout.views) and is_nearest and screen.cues <= stop.screen.cues


def _without_needless(probe: Probe, stop: Stop, steps: list[Input]) -> list[Input]:
    """Without a detour, and without each input that made only a small change, if the same screen is reached."""
    for earlier in (each for each in stop.path[1:-2] if each.screen.likeness(stop.screen) > _SAME_SCREEN):
        waited = Stop(
            probe, _joined([*earlier.steps, {"wait": _WAITS_MS[0]}]), earlier, Way([{"wait": _WAITS_MS[0]}], None, "")
        )
        if stop.steers and waited.steers and waited.moves >= stop.moves:
            return _with_shortest_wait(probe, waited)
    for way in (each.way for each in stop.path[1:-1] if each.way and each.way.change and not each.way.is_major):
        if steps.count(way.steps[0]) == 1 and "type" not in way.steps[-1]:
            shorter = _joined([step for step in steps if step != way.steps[0]])
            steps = shorter if all(_reaches(probe, stop, shorter, [1])) else steps
    return steps


def _unproven(probe: Probe, stop: Stop, steps: Steps) -> str:
    if not stop.parent:
        return ""
    failed = [seed for seed, it in zip(_PROOF_SEEDS, _reaches(probe, stop, steps, _PROOF_SEEDS), strict=True) if not it]
    return f"On seed {failed[0]}, these steps lead to another screen." if failed else ""
