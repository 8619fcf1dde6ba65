"""Random play of a draft, tick by tick, in which a user can see what the screen shows and what an expression gives."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ibgamer.adding.draft import GameDraft
from ibgamer.adding.readings import numbers_in
from ibgamer.errors import InputError
from ibgamer.runtime import Pool, Session, Trace, make_plan
from ibgamer.survey.experiments import Experiment, random_inputs, redefined
from ibgamer.survey.probe import TICK_MS, PageView, Point

_TICKS = 300
_MAX_NUMBERS = 24


@dataclass(frozen=True)
class ScreenNumber:
    """A number on the screen: the `expression` that reads it, its `label` if it has one, and the middle of its line."""

    expression: str
    label: str
    value: float
    at: Point


@dataclass(frozen=True)
class Moment:
    """The page before one decision. It can be read only until the next is asked for."""

    session: Session
    view: PageView

    @property
    def seconds(self) -> float:
        return self.session.timestep.game_ms / 1000

    def value_of(self, expression: str) -> Any:
        """None if it fails."""
        try:
            return self.session.value_of(expression)
        except InputError:
            return None

    def numbers(self) -> list[ScreenNumber]:
        """Without those whose expression would read another number, such as the second of two with one label."""
        lines = ((text.at, numbers_in(replace(self.view, texts=[text]))) for text in self.view.texts)
        seen = [
            ScreenNumber(source, name if source.endswith('")') else "", value, at)
            for at, numbers in lines
            for source, name, value in numbers
        ][:_MAX_NUMBERS]
        read = self.value_of(f"[{', '.join(each.expression for each in seen)}]") or []
        right = [each for each, value in zip(seen, read, strict=False) if value == each.value]
        return list({each.expression: each for each in reversed(right)}.values())[::-1]


def random_play(pool: Pool, draft: GameDraft, seed: int) -> Iterator[Moment]:
    """It goes on past the draft's own `over`, which may be wrong."""
    game = redefined(draft.game, perception="probe", score=None, over=None, won=None)
    inputs = random_inputs(list(draft.entries["actions"].values()), _TICKS, seed)
    job = Experiment(inputs, seed).job(make_plan(game, "random", seconds=_TICKS * TICK_MS / 1000, tick=TICK_MS))
    # Watching the variables opens every closure to `ibgamer.variable`.
    session = pool.session(replace(job, trace=Trace(variables=True), paint=True), raws=True)
    while raw := session.timestep.raw:
        yield Moment(session, PageView.from_page(raw.value))
        session.run(session.timestep.index + 1)
