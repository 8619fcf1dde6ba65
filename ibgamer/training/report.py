"""A run's report.html: what the coder found, the learning curve, and each candidate's verdict and diff."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2

from ibgamer.formats import write_atomic
from ibgamer.training.discovery import Discovery
from ibgamer.training.runs import Round, TrainingRun

_TEMPLATE = Path(__file__).with_name("report.html")
_WIDTH, _HEIGHT, _TICKS = 720, 220, 4


def write_report(run: TrainingRun, ended: str = "") -> Path:
    """`ended` says why the run is over."""
    template = jinja2.Template(_TEMPLATE.read_text("utf-8"), autoescape=True, trim_blocks=True)
    discovery = run.discovery or Discovery()
    curves = {"curve": _curve(run.rounds), "tuning_curve": _tuning_curve(discovery.curve)}
    page = template.render(
        game=run.game, run=run, ended=ended, facts=discovery.facts, picture=run.discovery_picture, **curves
    )
    write_atomic(run.folder / "report.html", page.encode(errors="replace"))
    return run.folder / "report.html"


class _ScoreAxis:
    """A chart's vertical axis, which has room for zero and for all the scores."""

    def __init__(self, scores: Sequence[float]) -> None:
        self._low, self._span = min(0, *scores), (max(scores) - min(0, *scores)) or 1

    def y(self, score: float) -> float:
        return round(_HEIGHT * (1 - (score - self._low) / self._span), 1)

    def chart(self, points: Sequence[object]) -> dict[str, Any]:
        levels = [self._low + self._span * tick / _TICKS for tick in range(_TICKS + 1)]
        ticks = [(self.y(at), f"{at:,.4g}" if self._span < 1000 else f"{at:,.0f}") for at in levels]
        return {"width": _WIDTH, "height": _HEIGHT, "points": points, "ticks": ticks}


def _tuning_curve(curve: Sequence[tuple[float, float]]) -> dict[str, Any] | None:
    """Where to draw the coder's best mean so far, against the fraction of the budget."""
    if not curve:
        return None
    axis = _ScoreAxis([mean for _, mean in curve])
    return axis.chart([(round(_WIDTH * min(max(spent, 0), 1), 1), axis.y(mean)) for spent, mean in curve])


def _curve(rounds: Sequence[Round]) -> dict[str, Any] | None:
    """Where to draw each judged candidate, its interval, and the version that it had to beat."""
    judged = {
        each.number: (each.verdict, verdict.mean, *verdict.ci95, verdict.parent_mean)
        for each in rounds
        if (verdict := each.verdict).ci95 and verdict.mean is not None and verdict.parent_mean is not None
    }
    if not judged:
        return None
    axis = _ScoreAxis([score for _, *some in judged.values() for score in some])
    points = [
        {"number": number, "verdict": verdict, "x": round(_WIDTH * (number - 0.5) / len(rounds), 1)}
        | dict(zip(("mean", "low", "high", "parent"), map(axis.y, some), strict=True))
        for number, (verdict, *some) in judged.items()
    ]
    return axis.chart(points)
