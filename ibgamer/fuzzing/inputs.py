"""Random inputs that overlap keys, and use the mouse and the window's focus."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, islice
from typing import NamedTuple

from ibgamer.library.game import Game, Point
from ibgamer.library.keys import find_key
from ibgamer.policy import Decision
from ibgamer.runtime import Job, Plan
from ibgamer.runtime.combinations import MOUSE_PARTS, WINDOW_PARTS, action_of_part, with_combinations

_MEAN_TICKS_HELD = (0.5, 2, 4, 16)
_LEAST_STYLES = 4
_MEAN_SECONDS_IN_A_STYLE = 8
_MEAN_SECONDS_AWAY = 0.5
_MEAN_SECONDS_IN_A_PIECE = 2
_MAX_POINTS = 100
_MENU_KEYS = ("Enter", "Escape", "Space")
_QUOTED_KEY = re.compile(r"""["'`](Key[A-Z]|Digit\d|Arrow(?:Left|Right|Up|Down)|Shift|Backspace|[a-z\d])["'`]""")
_HELD_MOUSE = ("mouse:move", "mouse:down")


class Input(NamedTuple):
    """One tick's input: the parts of a combination, in the order that they went down, and where the mouse aims."""

    parts: tuple[str, ...] = ()
    at: Point | None = None

    def only(self, kept: Iterable[str]) -> "Input":
        parts = tuple(part for part in self.parts if part in kept)
        had_mouse = any(part in MOUSE_PARTS for part in self.parts)
        aims = any(part in MOUSE_PARTS if had_mouse else not part.startswith("key:") for part in parts)
        return Input(parts, self.at if aims else None)


Inputs = tuple[Input, ...]
IDLE = Input()


def job_of(plan: Plan, seed: int, inputs: Sequence[Input]) -> Job:
    """The episode of these inputs. Its game has an action for each combination."""
    names = ["+".join(each.parts) or plan.game.actions[0] for each in inputs]
    game = with_combinations(plan.game, names)
    numbers = {name: number for number, name in enumerate(game.actions)}
    decisions = (Decision(numbers[name], at=each.at) for name, each in zip(names, inputs, strict=True))
    return Job(replace(plan, game=game), seed, forced=dict(enumerate(decisions)))


def inputs_of(job: Job) -> Inputs:
    """The inverse of `job_of`."""
    names = job.plan.game.actions
    return tuple(Input(tuple(names[it.action].split("+")) if it.action else (), it.at) for it in job.forced.values())


def own_parts(game: Game) -> list[str]:
    """The game.yaml's actions, and each of their keys by itself."""
    keys = {find_key(key): key for action in game.definition.actions.values() for key in action.hold + action.press}
    return [*game.actions[1:], *(f"key:{key}" for key in keys.values() if key != "+")]


class InputGenerator:
    """Draws inputs in styles that change now and then, since uniform ones never hold or avoid a key for long."""

    def __init__(self, plan: Plan) -> None:
        self._game, self._ticks_a_second = plan.game, 60 / plan.tick_frames
        self._own = own_parts(plan.game)
        self._other_keys = dict.fromkeys(_MENU_KEYS)
        self._points: dict[Point, None] = {}

    def learn_keys(self, source: str) -> None:
        """Also try the keys that this script names."""
        self._other_keys |= dict.fromkeys(_QUOTED_KEY.findall(source))

    def learn_points(self, points: Iterable[Point]) -> None:
        """Also aim at these, such as the middles of buttons."""
        self._points |= dict.fromkeys(islice(points, max(0, _MAX_POINTS - len(self._points))))

    def draw(self, rng: random.Random, ticks: int) -> Inputs:
        def stretch() -> Iterator[Input]:
            style = self._single_actions if rng.random() < 0.25 else self._overlapping
            length = _run_length(rng, min(_MEAN_SECONDS_IN_A_STYLE * self._ticks_a_second, ticks / _LEAST_STYLES))
            return islice(style(rng, rng.choice(_MEAN_TICKS_HELD)), length)

        return tuple(islice(chain.from_iterable(stretch() for _ in count()), ticks))

    def splice(self, rng: random.Random, played: Inputs, ticks: int) -> Inputs:
        """Pieces of inputs that were played before, since what got a game this far may get it further."""

        def piece() -> Inputs:
            start = rng.randrange(len(played))
            return played[start : start + _run_length(rng, _MEAN_SECONDS_IN_A_PIECE * self._ticks_a_second)]

        return tuple(islice(chain.from_iterable(piece() for _ in count()), ticks))

    def _single_actions(self, rng: random.Random, mean_held: float) -> Iterator[Input]:
        choices = [(), *((name,) for name in self._game.actions[1:])]
        weights = _weights(rng, len(choices))
        while True:
            [parts] = rng.choices(choices, weights)
            yield from [Input(parts, self._aim(rng, parts))] * _run_length(rng, mean_held)

    def _overlapping(self, rng: random.Random, mean_held: float) -> Iterator[Input]:
        """At each change one part goes down, or any one goes up. Other keys, clicks and the wheel last one tick."""
        other_keys = [f"key:{key}" for key in self._other_keys if f"key:{key}" not in self._own]
        groups = [(self._own, 1.0), (list(MOUSE_PARTS), rng.choice((0, 0, 0.3, 3)))]
        groups += [(other_keys, rng.choice((0, 0, 0.1, 1))), (list(WINDOW_PARTS), rng.choice((0, 0, 0.1)))]
        parts, weights = ["mouse:click"], [groups[1][1] / 2 + 1e-9]
        for members, share in groups:
            drawn = _weights(rng, len(members))
            parts, weights = parts + members, weights + [share * each / sum(drawn) for each in drawn]
        most_held, held = rng.randint(2, 6), tuple[str, ...]()
        while True:
            [part] = rng.choices(parts, weights)
            if rng.random() < len(held) / (most_held + 1):
                released = rng.choice(held)
                held = tuple(each for each in held if each != released)
            elif part in WINDOW_PARTS:
                yield from [Input((part,))] * _run_length(rng, _MEAN_SECONDS_AWAY * self._ticks_a_second)
                held = ()
            elif part not in self._own and part not in _HELD_MOUSE:
                yield Input((*held, part), self._aim(rng, (*held, part)))
            elif part not in held:
                held = (*held, part)
            yield from [Input(held, self._aim(rng, held))] * _run_length(rng, mean_held)

    def _aim(self, rng: random.Random, parts: Sequence[str]) -> Point | None:
        if not any(action_of_part(self._game, part).aim for part in parts if not part.startswith("key:")):
            return None
        if self._points and rng.random() < 0.5:
            return rng.choice(list(self._points))
        return round(rng.random(), 3), round(rng.random(), 3)


def _weights(rng: random.Random, size: int) -> list[float]:
    unevenness = rng.choice((0, 0, 1, 3))
    return [(1 - rng.random()) ** unevenness for _ in range(size)]


def _run_length(rng: random.Random, mean: float) -> int:
    return 1 + int(rng.expovariate(1 / mean))
