"""Seeking in an episode: the picture, state and decision at any of its ticks."""

import base64
import json
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from ibgamer.library.game import Read
from ibgamer.policy import Decision
from ibgamer.runtime import Episode, Job, Plan, Pool, Trace
from ibgamer.survey.boxes import boxes

MAX_CACHE_BYTES = 256 << 20
RECENT = 90

_RECENT_STEPS = Trace(every=1, last=RECENT)
_STRIDE = 60
_MAX_SINGLE_STEPS = 4
_MAX_BOXES = 600
_RESULT_EVERY_S = 1

Frame = dict[str, Any]


class FrameCache:
    """A cache of the frames already shown, in a temporary file of bounded size, so that seeking to one is instant."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._places: dict[tuple[int, int, bool], tuple[int, int]] = {}
        self._size = 0

    def get(self, index: int, offset: int, boxed: bool) -> Frame | None:
        place = self._places.get((index, offset, True)) or self._places.get((index, offset, boxed))
        if not place:
            return None
        self._file.seek(place[0])
        return dict(json.loads(self._file.read(place[1])))

    def put(self, frame: Frame, boxed: bool) -> None:
        data = json.dumps(frame).encode()
        if self._size + len(data) <= MAX_CACHE_BYTES:
            self._file.seek(self._size)
            self._places[frame["index"], frame["offset"], boxed] = (self._size, self._file.write(data))
            self._size += len(data)

    def close(self) -> None:
        self._file.close()


def has_boxes(plan: Plan) -> bool:
    perception = plan.game.definition.perception
    return not isinstance(perception, Read) and perception != "pixels"


class SeekableEpisode:
    """An episode that can be shown at any tick. One that is not in the cache is reached by playing up to it again.

    Use it from one thread, since a pool gives each thread its own browser. `result` is set once the end was reached.
    """

    def __init__(self, pool: Pool, plan: Plan, seed: int) -> None:
        self.plan = plan
        self.result: Episode | None = None
        self._open = partial(pool.session, Job(plan, seed, _RECENT_STEPS, paint=True), raws=has_boxes(plan))
        self._session = self._open()
        self._decision: Decision | None = None
        self._offset = 0
        self._actions: dict[int, int] = {}
        self._stripped: set[str] = set()
        self._asked_at = 0.0
        self.cache = FrameCache()

    @property
    def last(self) -> int:
        """The index of the episode's end, or until that is known, the latest that it could be."""
        return self.result.decisions if self.result else self.plan.decisions

    def show(self, position: int, boxed: bool, playing: bool, is_stale: Callable[[], bool]) -> Frame | None:
        """The decision in force at that frame of the clock. None if `is_stale` said so on the way there.

        In play, the picture is `offset` frames later than the decision. Boxes fit only the decision's own picture.
        """
        index, offset = min(divmod(position, self.plan.tick_frames), (self.last, 0))
        boxed = boxed and has_boxes(self.plan)
        offset = offset if playing and not boxed else 0
        frame = self.cache.get(index, offset, boxed)
        if frame is None:
            if not self._seek(index, offset, is_stale):
                return None
            self.cache.put(frame := self._capture(boxed), boxed)
        # The page gives these only along with all of its timings, which is too much to fetch for every frame.
        if not playing or frame["ended"] or time.monotonic() > self._asked_at + _RESULT_EVERY_S:
            so_far, self._asked_at = self._session.result(), time.monotonic()
            self._stripped.update(so_far.stripped)
            self._actions.update((step.timestep.index, step.decision.action) for step in so_far.steps)
        recent = [self._actions.get(earlier) for earlier in range(frame["index"] - RECENT + 1, frame["index"] + 1)]
        return frame | {
            "recent": recent,
            "stripped": sorted(self._stripped),
            "result": self.result and self.result.to_json(),
        }

    def _seek(self, index: int, offset: int, is_stale: Callable[[], bool]) -> bool:
        if (self._session.timestep.index, self._offset) > (index, offset):
            self._session, self._decision, self._offset = self._open(), None, 0
        session = self._session
        while not session.timestep.ended and (now := session.timestep.index) < index:
            if is_stale():
                return False
            if self.plan.in_page and index - now > _MAX_SINGLE_STEPS and not self._offset:
                session.run(min(now + _STRIDE, index))
                self._asked_at = 0
            else:
                session.step(self._decide())
            self._decision, self._offset = None, 0
        if offset and not session.timestep.ended:
            session.begin_step(self._decide(), offset)
            self._offset = offset
        return True

    def _decide(self) -> Decision:
        """The engine is asked once for each decision, however often it is shown."""
        self._decision = self._decision or self._session.decide()
        self._actions[self._session.timestep.index] = self._decision.action
        return self._decision

    def _capture(self, boxed: bool) -> Frame:
        session, timestep = self._session, self._session.timestep
        if timestep.ended:
            self.result = self.result or session.result()
        seen = boxes(session)[-_MAX_BOXES:] if boxed else []
        return {
            **{name: getattr(timestep, name) for name in ("index", "game_ms", "score", "state", "ended")},
            "offset": self._offset,
            "decision": None if timestep.ended else vars(self._decide()),
            "ruled": timestep.ruled and vars(timestep.ruled),
            "boxes": [(box.x, box.y, box.w, box.h, box.label) for box in seen],
            "picture": base64.b64encode(session.screenshot("jpeg")).decode(),
        }
