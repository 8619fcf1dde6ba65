"""A log as one HTML file with no script: a row for each turn, and a column for each layer."""

import base64
import html
import io
import json
from pathlib import Path
from string import Template
from typing import Any

from PIL import Image

from ibgamer.agent.results import STOPS
from ibgamer.formats import write_atomic

THUMBNAIL = (480, 480)

_WHOSE = {"idle": "idle, for want of a move", "forced": "forced, as it was stuck", "declined": "declined"}


class _Html(str):
    """Markup of ours. Every other value is escaped."""


def write_report(log: Path, report: Path) -> None:
    heading, *turns, last = map(json.loads, log.read_text("utf-8").splitlines())
    run, reached = last["result"], set[str]()
    rows = []
    for turn in turns:
        rows.append(_row(log.parent, turn, [name for name in turn["game"]["milestones"] if name not in reached]))
        reached.update(turn["game"]["milestones"])
    milestones = [
        f"✗ {name}" if ms is None else f"✓ {name} by {_seconds(ms)}" for name, ms in run["milestones"].items()
    ]
    page = _fill(
        "report.html",
        **{key: heading[key] for key in ("game", "seed", "model", "see", "goal")},
        **{key: run[key] for key in ("steps", "unread", "failed", "forced")},
        ended=STOPS[run["ended"]] + (", on the model's word" if run["on_models_word"] else ""),
        error=run["error"] or "",
        clock="real time" if heading["realtime"] else "lockstep",
        score=_score(run["score"]),
        time=_seconds(run["game_seconds"] * 1000),
        tokens=f"{run['tokens']['input']:,} in, {run['tokens']['output']:,} out",
        milestones=" · ".join(milestones),
        system=last["system"],
        rows=_Html("".join(rows)),
        end=_picture(log.parent, last["picture"], "The screen at the end"),
    )
    write_atomic(report, page.encode(errors="replace"))


def _row(folder: Path, turn: dict[str, Any], milestones: list[str]) -> str:
    seen, reply, inputs, game = turn["perception"], turn["reply"], turn["inputs"], turn["game"]
    return _fill(
        "report_turn.html",
        step=turn["step"],
        tokens=f"{turn['tokens']['input'] + turn['tokens']['output']:,}",
        seen_at=_seconds(seen["game_ms"]),
        picture=_picture(folder, turn["picture"], f"The screen in turn {turn['step']}"),
        view=seen["view"],
        since=seen["change"] and f"Since the last turn: {seen['change']}",
        prompt=seen["prompt"],
        captions="\n\n".join(seen["captions"]),
        **reply,
        sent_at=_seconds(inputs["game_ms"]),
        move=inputs["move"],
        whose=_WHOSE.get(inputs["by"], ""),
        instead_of=f"instead of {inputs['instead_of']}" if inputs["instead_of"] else "",
        after=_seconds(game["game_ms"]),
        score=_score(game["score"]),
        news=" · ".join([*milestones, *([STOPS[game["ended"]]] if game["ended"] else [])]),
        change=game["change"],
        state="" if game["state"] is None else json.dumps(game["state"], ensure_ascii=False),
    )


def _fill(name: str, **values: object) -> _Html:
    escaped = {key: value if isinstance(value, _Html) else html.escape(str(value)) for key, value in values.items()}
    return _Html(Template(Path(__file__).with_name(name).read_text("utf-8")).substitute(escaped))


def _picture(folder: Path, name: str | None, text: str) -> _Html:
    if name is None:
        return _Html()
    with Image.open(folder / name) as image:
        image.thumbnail(THUMBNAIL)
        image.save(file := io.BytesIO(), "WEBP", quality=80, method=0)
    return _Html(f'<img alt="{text}" src="data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}">')


def _seconds(ms: float) -> str:
    return f"{ms / 1000:.2f} s"


def _score(score: float | None) -> str:
    return "not measured" if score is None else f"{score:,g}"
