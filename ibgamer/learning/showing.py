"""What the learner took for what, in words and on a screenshot."""

import io
from collections.abc import Mapping, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ibgamer.survey.mechanics.understanding import Understanding

Roles = Mapping[str, Sequence[int]]

_NAMED = 4
# Each role's heading and colour.
_ROLES = {
    "player": ("The player", "#4dc3ff"),
    "danger": ("Dangers", "#ff4d6d"),
    "reward": ("Rewards", "#2ee66b"),
    "target": ("The target", "#ffd23f"),
    "piece": ("Pieces on the board", "#ffd23f"),
    "solid": ("Walls and ground", "#e07bff"),
    "platform": ("Platforms", "#ff9a3d"),
}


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
    for role, kinds in reversed(list(roles.items())):
        color, labelled = _ROLES[role][1], False
        for row in np.flatnonzero((seen.tick == tick) & np.isin(seen.kind, kinds)).tolist():
            x, y, right, low = known.box_in(row, image.size)
            pen.rectangle((x, y, right, low), outline=color, width=2)
            if not labelled and 0 <= x < image.width - 50 and y < image.height:
                labelled, y = True, max(0, y - 15)
                pen.rectangle((x, y, x + pen.textlength(role, font) + 4, y + 15), fill=color)
                pen.text((x + 2, y), role, fill="black", font=font)
    image.save(png := io.BytesIO(), "PNG")
    return png.getvalue()
