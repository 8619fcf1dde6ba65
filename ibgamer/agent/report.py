"""An agent's log as one HTML file with no script: a row for each turn, and a column for each layer."""

import base64
import functools
import io
import json
from pathlib import Path

import jinja2
from PIL import Image

from ibgamer.agent.results import STOP_REASONS
from ibgamer.formats import write_atomic
from ibgamer.library.runs import read_lines

THUMBNAIL = (480, 480)
_TEMPLATE = Path(__file__).with_name("report.html")


def write_report(log: Path, report: Path) -> None:
    heading, *turns, last = map(json.loads, read_lines(log))
    template = jinja2.Template(_TEMPLATE.read_text("utf-8"), autoescape=True, trim_blocks=True)
    page = template.render(
        heading=heading,
        turns=turns,
        last=last,
        run=last["result"],
        stops=STOP_REASONS,
        thumbnail=lambda name: _thumbnail(log.parent / name),
        as_json=functools.partial(json.dumps, ensure_ascii=False),
    )
    write_atomic(report, page.encode(errors="replace"))


def _thumbnail(picture: Path) -> str:
    with Image.open(picture) as image:
        image.thumbnail(THUMBNAIL)
        image.save(file := io.BytesIO(), "WEBP", quality=80, method=0)
    return f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"
