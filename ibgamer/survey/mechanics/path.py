"""The player's path through the recorded play, and how near each object came to it."""

from functools import cached_property

import numpy as np

from ibgamer.survey.mechanics.experience import Experience, Floats, Ints, Mask, pick
from ibgamer.survey.mechanics.player import Player

_GONE_TICKS = 12
_JUMP, _MOST_PUT_BACK = 0.2, 0.012
_MOST_FROZEN_TICKS = 120


class Path:
    """At each tick: the player's centre `x`, its `feet` and its size, in the world, or NaN.

    `vx` and `vy` are its last step, and `next_vx` and `next_vy` its coming one. A player that turns or flickers in size
    is `centred`: its feet are taken to be half its usual height below its centre.
    """

    def __init__(self, seen: Experience, player: Player, camera: Floats) -> None:
        self.seen, self.player, self.camera = seen, player, camera
        self.w, self.h = pick(seen.w, player.rows), pick(seen.h, player.rows)
        tilt = np.abs(pick(seen.angle, player.rows))
        upright = tilt <= np.nanquantile(tilt, 0.1)
        self.size = float(np.median(self.w[upright])), float(np.median(self.h[upright]))
        self.x = pick(seen.x, player.rows) + camera[:, 0]
        self.y = pick(seen.y, player.rows) + camera[:, 1]
        self.centred = bool(np.nanstd(tilt) > 1) or self._roughness(self.y) < self._roughness(self.y + self.h / 2)
        self.feet = self.y + (self.size[1] if self.centred else self.h) / 2
        self.turns = pick((seen.change(seen.angle) + 180) % 360 - 180, player.rows)
        reach = _JUMP * max(seen.width, seen.height)
        self.next_vx, self.next_vy = (seen.later(it, 1) - it for it in (self.x, self.feet))
        self.jumps = np.hypot(self.next_vx, self.next_vy) > max(reach, 1.5)
        self.wraps_x, self.wraps_y = np.abs(self.next_vx) > 0.8 * seen.width, np.abs(self.next_vy) > 0.8 * seen.height
        self.wraps = self.wraps_x | self.wraps_y
        self.next_vx[self.jumps] = self.next_vy[self.jumps] = np.nan
        told = seen.later(pick(seen.speed, player.rows), 1)
        is_told = (np.abs(told).sum(axis=1) > 0) & np.isfinite(self.next_vx)
        self.next_vx[is_told], self.next_vy[is_told] = told[is_told].T
        self.vx, self.vy = seen.later(self.next_vx, -1), seen.later(self.next_vy, -1)

    def _roughness(self, values: Floats) -> float:
        return float(np.nansum(np.abs(self.seen.later(values, 1) - 2 * values + self.seen.later(values, -1))))

    @cached_property
    def offsets(self) -> Floats:
        """From the player's centre to each object's."""
        seen = self.seen
        return np.column_stack([seen.x, seen.y]) + (self.camera - np.column_stack([self.x, self.y]))[seen.tick]

    @cached_property
    def reaches(self) -> Floats:
        """The offsets at which each object's box and the player's just touch."""
        return (np.column_stack([self.seen.w, self.seen.h]) + np.column_stack([self.w, self.h])[self.seen.tick]) / 2

    @cached_property
    def gaps(self) -> Floats:
        """Between each object's box and the player's, in sizes of the smaller. It is negative where they overlap."""
        return self._gaps(self.offsets)

    @cached_property
    def coming_gaps(self) -> Floats:
        """The same, or less if it would be a tick later: the tick of a hit is often not seen."""
        earlier = pick(self.offsets, self.seen.previous)
        return np.fmin(self.gaps, self._gaps(2 * self.offsets - earlier))

    @cached_property
    def came_from_afar(self) -> Mask:
        """Whether each object was apart from the player when first seen. Its own parts, shots and sparks were not."""
        first = np.where(self.seen.previous >= 0, self.seen.previous, np.arange(len(self.gaps)))
        while not np.array_equal(earlier := first[first], first):
            first = earlier
        return ~(self.gaps[first] < 0)

    def _gaps(self, offsets: Floats) -> Floats:
        smaller = np.minimum(np.column_stack([self.seen.w, self.seen.h]), self.size).clip(min(self.size) / 4 + 1e-9)
        return np.asarray(((np.abs(offsets) - self.reaches) / smaller).max(axis=1))

    @cached_property
    def losses(self) -> Ints:
        """The ticks at which a life was lost: the game ended, or the player vanished or was put back."""
        seen, there = self.seen, self.player.rows >= 0
        soon = np.any([seen.later(there.astype(float), ticks) == 1 for ticks in range(1, _GONE_TICKS)], axis=0)
        left = seen.ends[seen.episode] - np.arange(seen.ticks)
        ending = there & ~soon & (seen.lost[seen.episode] | (left >= _GONE_TICKS))
        # One that is put back as the score leaps has reached a goal.
        put_back = self.jumps & ~self.wraps & ~(seen.gain + np.nan_to_num(seen.later(seen.gain, -1)) > self._usual_gain)
        # A player that is put elsewhere every few seconds moves that way, or has been mixed up with something.
        found = np.flatnonzero(ending | (put_back & (put_back.mean() < _MOST_PUT_BACK)))
        return np.unique([self._before_freeze(tick) for tick in found.tolist()]).astype(int)

    @property
    def _usual_gain(self) -> float:
        rises = self.seen.gain[self.seen.gain > 0]
        return 2 * float(np.median(rises)) if len(rises) else 0

    @cached_property
    def in_play(self) -> Mask:
        """The ticks that are not a death scene, nor a wait for the first input."""
        alive = ~self.seen.waiting
        for loss in self.losses:
            end = self.seen.ends[self.seen.episode[loss]]
            frozen = np.cumprod(self._frozen[loss + 1 : end + 1]).astype(bool)
            alive[loss + 1 : end + 1] &= ~frozen
        return alive & (self.player.rows >= 0)

    @cached_property
    def _frozen(self) -> Mask:
        """The ticks at which the rest of the game has stopped, if it usually moves."""
        seen = self.seen
        moved = (np.abs(pick(seen.steps, seen.previous)).sum(axis=1) > 0) & (seen.kind != self.player.kind)
        # An end screen moves too, but for less of the time than what belongs to play.
        moves = np.bincount(seen.kind[moved], minlength=seen.kind.max() + 1)
        counts = np.bincount(seen.tick[moved & (moves > moves.max() / 3)[seen.kind]], minlength=seen.ticks)
        return (counts == 0) & bool(np.mean(counts > 0) > 0.15)

    def _before_freeze(self, tick: int) -> int:
        """Many games stop at a hit, and end only when the player has fallen or faded."""
        episode = self.seen.episode
        for earlier in range(tick, max(-1, tick - _MOST_FROZEN_TICKS), -1):
            if episode[earlier] != episode[tick]:
                break
            if not self._frozen[earlier]:
                return earlier
        return tick

    def is_at_edge(self, axis: int) -> Mask:
        """The ticks that end where the player gets no further on the screen."""
        places = self.seen.later((self.x, self.feet)[axis] - self.camera[:, axis], 1)
        low, high = np.nanmin(places), np.nanmax(places)
        return np.minimum(places - low, high - places) < min((high - low) / 20, self.size[axis] / 4)

    def before_loss(self, ticks: int) -> Ints:
        """For each tick, the number of the loss that comes within so many, or -1."""
        numbers = np.full(self.seen.ticks, -1)
        for number, loss in enumerate(self.losses):
            window = np.arange(max(0, loss - ticks + 1), loss + 1)
            numbers[window[self.seen.episode[window] == self.seen.episode[loss]]] = number
        return numbers
