"""A run's report.html: the learning curve, and each candidate's verdict and diff."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2

from ibgamer.formats import write_atomic
from ibgamer.training.runs import Round, TrainingRun

_TEMPLATE = Path(__file__).with_name("report.html")
_WIDTH, _HEIGHT, _TICKS = 720, 220, 4


def write_report(run: TrainingRun) -> Path:
    template = jinja2.Template(_TEMPLATE.read_text("utf-8"), autoescape=True, trim_blocks=True)
    page = template.render(game=run.game, run=run, curve=_curve(run.rounds))
    write_atomic(run.folder / "report.html", page.encode(errors="replace"))
    return run.folder / "report.html"


def _curve(rounds: Sequence[Round]) -> dict[str, Any] | None:
    """Where to draw each judged candidate, its interval, and the version that it had to beat."""
    judged = {
        each.number: (each.verdict, verdict.mean, *verdict.ci95, verdict.parent_mean)
        for each in rounds
        if (verdict := each.verdict).ci95 and verdict.mean is not None and verdict.parent_mean is not None
    }
    if not judged:
        return None
    scores = [score for _, *some in judged.values() for score in some]
    low, span = min(0, *scores), (max(scores) - min(0, *scores)) or 1

    def y(score: float) -> float:
        return round(_HEIGHT * (1 - (score - low) / span), 1)

    points = [
        {"number": number, "verdict": verdict, "x": round(_WIDTH * (number - 0.5) / len(rounds), 1)}
        | dict(zip(("mean", "low", "high", "parent"), map(y, some), strict=True))
        for number, (verdict, *some) in judged.items()
    ]
    levels = [low + span * tick / _TICKS for tick in range(_TICKS + 1)]
    return {
        "width": _WIDTH,
        "height": _HEIGHT,
        "points": points,
        "ticks": [(y(at), f"{at:,.4g}" if span < 1000 else f"{at:,.0f}") for at in levels],
    }
