"""The four marks of a definition: start, controls, score and end."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from bench.judge.controls import kind_of, missing_controls
from bench.judge.following import ENOUGH_VALUES, Series, follows
from bench.judge.labels import Label, end_of
from bench.judge.plays import EARLY_FRAMES, LATE_FRAMES, Play, change_together, play
from bench.judge.sources import read_the_same, reads_shown_score
from ibgamer.errors import GameError, InputError
from ibgamer.formats import Model
from ibgamer.library.game import Game
from ibgamer.runtime import Pool

SEEDS = (1001, 1002, 1003)
_SECONDS, _LONG_SECONDS = 30, 150


class Mark(Model):
    """`unconfirmed` is right as far as can be told, where play did not show it. `cause` is a kind of failure."""

    grade: Literal["right", "unconfirmed", "wrong", "not judged"]
    cause: str = ""


RIGHT, UNCONFIRMED, NOT_JUDGED = Mark(grade="right"), Mark(grade="unconfirmed"), Mark(grade="not judged")


def wrong(cause: str) -> Mark:
    return Mark(grade="wrong", cause=cause)


class Marks(Model):
    """Score and end are judged only after a right start. `note` has the error or the timeout that judging met."""

    start: Mark
    controls: Mark = NOT_JUDGED
    score: Mark = NOT_JUDGED
    end: Mark = NOT_JUDGED
    note: str = ""

    @property
    def each(self) -> dict[str, Mark]:
        return {"start": self.start, "controls": self.controls, "score": self.score, "end": self.end}

    @property
    def first_cause(self) -> str | None:
        return next((f"{name}: {mark.cause}" for name, mark in self.each.items() if mark.grade == "wrong"), None)


def judge(pool: Pool, game: Game, label: Label, seconds: float = _SECONDS) -> Marks:
    missing = missing_controls(label.controls, game.definition.actions.values())
    controls = wrong(f"lacks {kind_of(missing[0])}") if missing else RIGHT
    run, plays = partial(play, pool, game, label), list[Play]()
    try:
        for seed in SEEDS:
            plays.append(run(seed, seconds))
            if plays[-1].label_end == 0 or not plays[-1].playing:
                cause = "the game is over" if plays[-1].label_end == 0 and plays[-1].playing else "not in play"
                return Marks(start=wrong(cause if seed == SEEDS[0] else f"{cause} on some seeds"), controls=controls)
        plays.append(run(SEEDS[0], seconds, idle=True))
        if label.over and all(each.label_end is None and not each.timed_out for each in plays):
            longer = seconds * _LONG_SECONDS / _SECONDS
            plays += [run(SEEDS[1], longer), run(SEEDS[2], longer, idle=True)]
        score = _score_mark(game.definition.score, label, plays, partial(change_together, pool, game, label, SEEDS[0]))
    except (GameError, InputError) as error:
        return Marks(start=wrong("it cannot be played"), controls=controls, note=str(error))
    note = "A play was cut short by the timeout." if any(each.timed_out for each in plays) else ""
    end = _end_mark(end_of(game.definition), label, plays)
    return Marks(start=RIGHT, controls=controls, score=score, end=end, note=note)


def _score_mark(score: str | None, label: Label, plays: Sequence[Play], is_linked: Callable[[int], bool]) -> Mark:
    if score is None:
        return wrong("none") if label.score else RIGHT
    if any("score" in each.failed for each in plays):
        return wrong("it throws")
    clock = _series(plays, 0)
    is_clock = follows([_from_zero(each) for each in clock], any_offset=True)
    if not label.score:
        return RIGHT if is_clock else wrong("the game has none")
    marks = [_against(score, label, index, plays, is_clock, is_linked) for index in range(len(label.score))]
    return next((mark for mark in (RIGHT, UNCONFIRMED) if mark in marks), marks[0])


def _against(
    score: str, label: Label, index: int, plays: Sequence[Play], is_clock: bool, is_linked: Callable[[int], bool]
) -> Mark:
    """The mark by one of the label's scores."""
    series = _series(plays, 2 + index)
    other = wrong("a clock" if is_clock else "another number")
    if not _changes(series, 2):
        if _changes(series, 1):
            return other
        is_equal = all(judged == wanted for each in series for _, judged, wanted in each)
        is_same = read_the_same(score, label.score[index]) or (is_equal and reads_shown_score(score))
        return UNCONFIRMED if is_same or is_linked(index) else wrong("never changed, and reads something else")
    if not _changes(series, 1):
        return wrong("a constant")
    has_enough = len({wanted for each in series for _, _, wanted in each}) >= ENOUGH_VALUES
    if follows(series, rounded=has_enough):
        return RIGHT
    return UNCONFIRMED if not has_enough and not is_clock and follows(series) else other


def _series(plays: Sequence[Play], column: int) -> list[Series]:
    """The definition's score beside this column of the rows."""
    return [[(row[0], row[1], row[column]) for row in each.rows if None not in (row[1], row[column])] for each in plays]


def _from_zero(series: Series) -> Series:
    """A clock may have run for another time on each seed before play began."""
    return [(frame, judged - series[0][1], wanted) for frame, judged, wanted in series]


def _changes(plays: Sequence[Series], column: int) -> bool:
    return any(len({sample[column] for sample in each}) > 1 for each in plays)


def _end_mark(end: str | None, label: Label, plays: Sequence[Play]) -> Mark:
    if end and not label.over:
        return wrong("the game has none")
    if cause := next(filter(None, (_end_fault(each, end) for each in plays)), None):
        return wrong(cause)
    if not label.over or any(each.label_end is not None for each in plays):
        return RIGHT
    if end is None:
        return wrong("none")
    return UNCONFIRMED if read_the_same(end, label.over) else wrong("never reached, and reads something else")


def _end_fault(each: Play, end: str | None) -> str | None:
    if "end" in each.failed:
        return "it throws"
    if each.end is not None and (each.label_end is None or each.end < each.label_end - EARLY_FRAMES):
        return "the page leaves in play" if each.left else "too early"
    if each.label_end is not None and (each.end is None or each.end > each.label_end + LATE_FRAMES):
        return "late or missed" if end else "none"
    return None
