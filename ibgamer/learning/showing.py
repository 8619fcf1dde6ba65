"""What the learner took for what, in words and on a screenshot."""

import io
from collections.abc import Mapping, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ibgamer.learning.understanding import Box, Understanding
from ibgamer.library.game import Read
from ibgamer.runtime.session import Session
from ibgamer.survey.boxes import in_viewport
from ibgamer.survey.objects import GameObject

Roles = Mapping[str, Sequence[int]]

WHOLE_VIEWPORT: Box = (0, 0, 1, 1)
_NAMED = 4
# Each role's heading and colour.
_ROLES = {
    "player": ("The player", "#4dc3ff"),
    "danger": ("Dangers", "#ff4d6d"),
    "reward": ("Rewards", "#2ee66b"),
    "target": ("The target", "#ffd23f"),
    "solid": ("Walls and ground", "#e07bff"),
    "platform": ("Platforms", "#ff9a3d"),
}


def screen_of(session: Session) -> Box:
    """Where the raw input lies in the viewport, in fractions of that. The session needs `raws`."""
    definition, raw = session.job.plan.game.definition, session.timestep.raw
    if raw is None or isinstance(definition.perception, Read):
        return WHOLE_VIEWPORT
    width, height = definition.viewport
    found = in_viewport(session, raw, [GameObject("", "", 0, 0, raw.value["width"], raw.value["height"])])
    return next(((it.x / width, it.y / height, it.w / width, it.h / height) for it in found if it.w), WHOLE_VIEWPORT)


def facts(known: Understanding, roles: Roles) -> list[str]:
    """A sentence for each role that has kinds. Their names are the page's own text."""
    lines = []
    for role, kinds in roles.items():
        names = [known.seen.name(kind) for kind in sorted(kinds, key=lambda kind: -len(known.seen.rows[kind]))]
        more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
        lines += [f"{_ROLES[role][0]}: {'; '.join(names[:_NAMED])}{more}."] if names else []
    return lines


def fullest_tick(known: Understanding, roles: Roles) -> int:
    """A tick at which the most roles are on the screen."""
    seen = known.seen
    visible = (seen.x > 0) & (seen.x < seen.width) & (seen.y > 0) & (seen.y < seen.height)
    shown = [np.bincount(seen.tick[visible & np.isin(seen.kind, it)], minlength=seen.ticks) for it in roles.values()]
    return int(np.sum(np.minimum(shown, 1) * 10 + np.minimum(shown, 3), axis=0).argmax())


def picture(screenshot: bytes, known: Understanding, roles: Roles, tick: int) -> bytes:
    """The screenshot of that tick, as a PNG, with a box around each object that has a role."""
    image = Image.open(io.BytesIO(screenshot)).convert("RGB")
    seen, pen, font = known.seen, ImageDraw.Draw(image), ImageFont.load_default(12)
    left, top, width, height = np.multiply(known.screen, image.size * 2)
    for role, kinds in reversed(list(roles.items())):
        color, labelled = _ROLES[role][1], False
        for row in np.flatnonzero((seen.tick == tick) & np.isin(seen.kind, kinds)):
            w, h = seen.w[row] * width / seen.width, seen.h[row] * height / seen.height
            x, y = left + seen.x[row] * width / seen.width - w / 2, top + seen.y[row] * height / seen.height - h / 2
            pen.rectangle((x, y, x + w, y + h), outline=color, width=2)
            if not labelled and 0 <= x < image.width - 50 and y < image.height:
                labelled, y = True, max(0, y - 15)
                pen.rectangle((x, y, x + pen.textlength(role, font) + 4, y + 15), fill=color)
                pen.text((x + 2, y), role, fill="black", font=font)
    image.save(png := io.BytesIO(), "PNG")
    return png.getvalue()
