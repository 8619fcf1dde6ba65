"""The Markdown table of judged games, and its totals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bench.judge.adding import TIME_LIMIT_S, Answer
from bench.judge.marks import Marks

_HEADS = ("game", "verdict", "seconds", "start", "controls", "score", "end", "first cause of failure")


@dataclass(frozen=True)
class Row:
    """One game. It has no `marks` if its label says that it cannot be played."""

    name: str
    answer: Answer
    marks: Marks | None

    @property
    def cause(self) -> str | None:
        if self.marks:
            return self.marks.first_cause
        return None if self.answer.verdict == "unplayable" else "verdict: the game cannot be played"

    def line(self) -> str:
        grades = [mark.grade.replace("not judged", "-") for mark in self.marks.each.values()] if self.marks else "-" * 4
        return _line([self.name, self.answer.verdict, f"{self.answer.seconds:.0f}", *grades, self.cause or ""])


def heading() -> str:
    return f"{_line(_HEADS)}\n{_line(['---'] * len(_HEADS))}"


def totals(rows: Sequence[Row]) -> str:
    playable = [row.marks for row in rows if row.marks]
    right = [marks for marks in playable if not marks.first_cause]
    confirmed = [marks for marks in right if all(mark.grade == "right" for mark in marks.each.values())]
    ready = [row for row in rows if row.answer.verdict == "ready"]
    shares = [
        ("playable", len(playable), len(rows)),
        ("start right, of the playable", sum(marks.start.grade == "right" for marks in playable), len(playable)),
        ("everything right, of the playable", len(right), len(playable)),
        ("the same, without those with an unconfirmed mark", len(confirmed), len(playable)),
        ("wrong, of the `ready`", sum(bool(row.cause) for row in ready), len(ready)),
        (f"over the time limit of {TIME_LIMIT_S} s", sum(row.answer.seconds > TIME_LIMIT_S for row in rows), len(rows)),
    ]
    lines = [_line(["total", "games"]), _line(["---"] * 2)]
    lines += [
        _line([name, f"{part} of {whole}" + (f" ({part / whole:.0%})" if whole else "")])
        for name, part, whole in shares
    ]
    if causes := Counter(row.cause for row in rows if row.cause):
        lines += ["", _line(["first cause of failure", "games"]), _line(["---"] * 2)]
        lines += [_line([cause, str(count)]) for cause, count in causes.most_common()]
    return "\n".join(lines)


def _line(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"
