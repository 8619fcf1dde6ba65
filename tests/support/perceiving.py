"""Pages for perception tests, and the screenshot as their judge."""

import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from ibgamer.runtime import Job, Trace, make_plan
from ibgamer.survey.boxes import boxes
from support.games import write_game

MODULES = Path(__file__).resolve().parents[2] / "node_modules"
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def png(width, height, *colors):
    """Bands of colour, left to right."""
    picture = Image.new("RGB", (width, height))
    for index, color in enumerate(colors):
        picture.paste(color, (index * width // len(colors), 0, width, height))
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def from_npm(path):
    return (MODULES / path).read_bytes()


def page(perception, html, files=None, folder="game", **definition):
    images = {"red.png": png(20, 10, RED), "sheet.png": png(32, 16, BLUE, GREEN)}
    keys = {"perception": perception, "viewport": [400, 300], "actions": {"wait": {}}, "start": [{"wait": 200}]}
    return write_game(folder, f"<!doctype html>{html}", images | (files or {}), **keys | definition)


def look(pool, game, seed=1, decisions=0):
    session = pool.session(Job(make_plan(game, "random"), seed, paint=True), raws=True)
    session.run(decisions)
    errors = session.result().errors
    assert not errors, errors
    return session


def the(things, **fields):
    (found,) = [thing for thing in things if fields.items() <= thing.items()]
    return found


def box_of(thing):
    return [thing[name] for name in "xywh"]


def assert_boxed(session, colors):
    """The one box whose label starts as given is where the screenshot has that colour."""
    pixels = np.asarray(Image.open(io.BytesIO(session.screenshot())).convert("RGB")).astype(int)
    found = boxes(session)
    for label, color in colors.items():
        (box,) = [box for box in found if box.label.startswith(label)]
        rows, columns = np.nonzero(np.abs(pixels - color).max(axis=2) < 60)
        painted = [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]
        assert [box.x, box.y, box.x + box.w, box.y + box.h] == pytest.approx(painted, abs=2.5), label


def assert_same_unpainted(pool, session):
    """Also when the perception looks at every frame, as it does for `check`."""
    other = pool.session(Job(session.job.plan, session.job.seed, Trace(frames=True)), slot=1, raws=True)
    other.run(session.timestep.index)
    assert other.timestep.raw.value == session.timestep.raw.value
    assert other.result().digest == session.result().digest
