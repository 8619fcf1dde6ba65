"""Labels: how a game really starts, is controlled, scores and ends."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from bench.judge.controls import action_for, control_name, controls_of
from ibgamer.formats import Model, read_yaml
from ibgamer.library.game import Action, Definition, Expression, Steps
from ibgamer.library.registry import shipped_games

_BENCH = Path(__file__).parents[1]

Control = Annotated[str, AfterValidator(control_name)]


class Label(Model):
    """One game's facts. docs/measurements.md describes each key."""

    format: Literal[1] = 1
    playable: bool = True
    cause: str = ""
    viewport: tuple[int, int] = (800, 600)
    start: Steps = ()
    playing: Expression | None = None
    controls: dict[str, Annotated[tuple[Control, ...], Field(min_length=1)]] = Field(default_factory=dict)
    score: tuple[Expression, ...] = ()
    over: Expression | None = None
    notes: str = ""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not (self.playing and self.controls if self.playable else self.cause):
            raise ValueError("a playable game needs `playing` and `controls`, and any other a `cause`")
        return self

    def definition(self, url: str) -> Definition:
        """The game.yaml that this label describes."""
        actions = {"wait": Action()} | {name: action_for(each[0]) for name, each in self.controls.items()}
        return Definition(
            name="reference",
            url=url,
            viewport=self.viewport,
            perception="dom",
            start=self.start,
            actions=actions,
            score=next(iter(self.score), None),
            over=self.over,
        )


class _Supplement(Model):
    """What a shipped game.yaml does not say: when play is on, and what does the `same` as each of its inputs."""

    playing: Expression
    same: dict[Control, tuple[Control, ...]] = Field(default_factory=dict)


class _Supplements(Model):
    format: Literal[1]
    games: dict[str, _Supplement]


def end_of(definition: Definition) -> str | None:
    """An expression for either ending."""
    return " || ".join(f"({each}\n)" for each in (definition.won, definition.over) if each) or None


def corpus_labels() -> dict[str, Label]:
    return {file.stem: read_yaml(file, Label) for file in sorted(_BENCH.glob("corpus/*.yaml"))}


def shipped_labels() -> dict[str, Label]:
    supplements = read_yaml(_BENCH / "shipped.yaml", _Supplements).games
    return {name: _label_of(game.definition, supplements[name]) for name, game in shipped_games().items()}


def _label_of(definition: Definition, supplement: _Supplement) -> Label:
    inputs = sorted({control for action in definition.actions.values() for control in controls_of(action)})
    return Label(
        viewport=definition.viewport,
        start=definition.start,
        playing=supplement.playing,
        controls={control: (control, *supplement.same.get(control, ())) for control in inputs},
        score=(definition.score,) if definition.score else (),
        over=end_of(definition),
    )
