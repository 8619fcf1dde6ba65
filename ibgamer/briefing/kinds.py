"""Words for what the survey found: the kinds of object, the player, and the board."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from ibgamer.briefing.catalogue import since, span
from ibgamer.survey.mechanics.boards import find_board
from ibgamer.survey.mechanics.experience import Ints
from ibgamer.survey.mechanics.understanding import Understanding
from ibgamer.survey.values import number

MAX_KINDS = 60
_LOOKS_SHOWN = 3
_CROPS_OF_A_STRIP = 6
_ROLES = {
    "danger": "hurts",
    "reward": "pays when touched",
    "targets": "goes as the score rises",
    "solid": "blocks",
    "platform": "can be stood on",
}


@dataclass(frozen=True)
class Entry:
    """One line of the catalogue: its `rows` in the recorded play, and the `role` that play suggests, or ""."""

    name: str
    role: str
    rows: Ints


def catalogue(known: Understanding) -> list[Entry]:
    """An entry for each kind. Those with a role come first, and then those that move."""
    seen, roles, groups = known.seen, _roles(known), defaultdict(list)
    for kind, rows in seen.rows.items():
        groups[seen.name(kind).split(" ")[0], round(np.median(seen.h[rows])), roles.get(kind, "")].append(kind)
    entries = []
    for (source, height, role), kinds in groups.items():
        rows = np.sort(np.concatenate([seen.rows[kind] for kind in kinds]))
        # Ground that scrolls is cropped anew in each frame, to any width.
        if len(kinds) > _CROPS_OF_A_STRIP and "," in seen.name(kinds[0]) and np.median(seen.w[rows]) > 4 * height:
            entries.append(Entry(f"{source}, in many crops of height {height}", role, rows))
        else:
            entries += [Entry(_name(seen.looks_of(kind)), role, seen.rows[kind]) for kind in kinds]
    entries.sort(key=lambda it: (it.role != "the player", not it.role, not _moves(known, it), -len(it.rows)))
    return entries[:MAX_KINDS]


def kind_lines(known: Understanding) -> list[str]:
    seen, lines = known.seen, []
    for count, entry in enumerate(catalogue(known), 1):
        rows, steps = entry.rows, seen.steps[entry.rows[seen.next[entry.rows] >= 0]]
        box = " ".join(f"{key} {span(getattr(seen, key)[rows].tolist())}" for key in "xywh")
        moves = _moves(known, entry)
        motion = " ".join(f"d{axis} {span(steps[:, at].tolist(), trim=True)}" for at, axis in enumerate("xy" * moves))
        counts = np.bincount(seen.tick[rows], minlength=seen.ticks)
        shown = f"in {np.mean(counts > 0):.0%}, up to {counts.max()}"
        first = since(int(seen.index[seen.tick[rows]].min()) * known.tick_ms)
        lines.append(f"{count}. {entry.name} | {entry.role or '-'} | {box} | {motion or 'still'} | {shown} | {first}")
    return lines


def finding_lines(known: Understanding) -> list[str]:
    """The player, the camera, the edges and the board, as far as they were found."""
    seen, lines = known.seen, []
    if avatar := known.avatar:
        player, (w, h) = avatar.path.player, avatar.path.size
        moved = [name for name in player.responses if player.controls(name)]
        how = "It follows the pointer" if player.follows_pointer else f"The actions change its {' and '.join(moved)}"
        lines.append(f"The player: {_name(seen.looks_of(player.kind))}, {number(w)} by {number(h)}. {how}.")
        if avatar.motion.falls:
            lines.append(f"It falls{', and stands on ground' * bool(avatar.motion.stands.any())}.")
        if avatar.path.wraps.any():
            lines.append("It goes off one side of the screen and comes back at the other.")
    else:
        lines.append("No object was found that the actions move.")
    if np.ptp(known.camera, axis=0).any():
        still = "; ".join(seen.name(kind) for kind in known.landmarks[:_LOOKS_SHOWN])
        lines.append(f"A camera moves with the actions, as shown by {still or 'raw.camera'}.")
    if board := find_board(seen):
        cell, origin = (", ".join(map(number, pair)) for pair in (board.cell, board.origin))
        lines.append(
            f"A board of {board.columns} columns and {board.rows} rows. Its first cell's centre is at {origin}, and "
            f"cells are {cell} apart. They hold: {_name([seen.name(kind) for kind in board.kinds])}."
        )
    return lines


def _roles(known: Understanding) -> dict[int, str]:
    if not (avatar := known.avatar):
        return {}
    roles = {kind: words for role, words in reversed(_ROLES.items()) for kind in getattr(avatar.roles, role)}
    return roles | {avatar.path.player.kind: "the player"}


def _name(looks: list[str]) -> str:
    return "; ".join(looks[:_LOOKS_SHOWN]) + f" and {len(looks) - _LOOKS_SHOWN} more" * (len(looks) > _LOOKS_SHOWN)


def _moves(known: Understanding, entry: Entry) -> bool:
    return bool(np.nansum(np.abs(known.seen.steps[entry.rows])))
