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
from ibgamer.policy.compiler import option_values
from ibgamer.runtime import Episode, Job, Plan, Pool, Trace
from ibgamer.ui.boxes import DrawnObjects, Labels, objects_seen

MAX_CACHE_BYTES = 256 << 20
RECENT = 90

_RECENT_STEPS = Trace(every=1, last=RECENT)
_STRIDE = 60
_MAX_SINGLE_STEPS = 4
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


class SeekableEpisode:
    """An episode that can be shown at any tick. One that is not in the cache is reached by playing up to it again.

    Use it from one thread, since a pool gives each thread its own browser. `result` is set once the end was reached.
    """

    def __init__(self, pool: Pool, plan: Plan, seed: int) -> None:
        self.plan = plan
        self.result: Episode | None = None
        self._drawn = DrawnObjects(pool, plan, seed) if isinstance(plan.game.definition.perception, Read) else None
        self._open = partial(pool.session, Job(plan, seed, _RECENT_STEPS, paint=True), raws=not self._drawn)
        self._session = self._open()
        self._decision: Decision | None = None
        self._offset = 0
        self._decisions: dict[int, Decision] = {}
        self._labels = Labels()
        self._option_values = plan.policy and option_values(plan.policy.rules)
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
        offset = offset if playing and not boxed else 0
        frame = self.cache.get(index, offset, boxed)
        if frame is None:
            if not self._seek(index, offset, is_stale):
                return None
            self.cache.put(frame := self._capture(boxed), boxed)
        # The page gives these only along with all of its timings, which is too much to fetch for every frame.
        if not playing or frame["ended"] or time.monotonic() > self._asked_at + _RESULT_EVERY_S:
            self._note_steps()
        recent = [self._decisions.get(earlier) for earlier in range(frame["index"] - RECENT + 1, frame["index"] + 1)]
        return frame | {
            "recent": [decision and decision.action for decision in recent],
            "stripped": sorted(self._stripped),
            "result": self.result and self.result.to_json(),
        }

    def close(self) -> None:
        self.cache.close()
        if self._drawn:
            self._drawn.close()

    def _note_steps(self) -> None:
        so_far, self._asked_at = self._session.result(), time.monotonic()
        self._stripped.update(so_far.stripped)
        self._decisions.update((step.timestep.index, step.decision) for step in so_far.steps)

    def _seek(self, index: int, offset: int, is_stale: Callable[[], bool]) -> bool:
        if (self._session.timestep.index, self._offset) > (index, offset):
            self._session, self._decision, self._offset = self._open(), None, 0
        session = self._session
        while not session.timestep.ended and (now := session.timestep.index) < index:
            if is_stale():
                return False
            if self.plan.in_page and index - now > _MAX_SINGLE_STEPS and not self._offset:
                session.run(min(now + _STRIDE, index))
                self._note_steps()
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
        self._decisions[self._session.timestep.index] = self._decision
        return self._decision

    def _capture(self, boxed: bool) -> Frame:
        session, timestep = self._session, self._session.timestep
        if timestep.ended:
            self.result = self.result or session.result()
        picture, rule = session.screenshot("jpeg"), timestep.ruled.rule if timestep.ruled else None
        return {
            **{name: getattr(timestep, name) for name in ("index", "game_ms", "score", "state", "ended")},
            "offset": self._offset,
            "decision": None if timestep.ended else vars(self._decide()),
            "ruled": timestep.ruled and vars(timestep.ruled),
            "values": self._option_values(rule, timestep.state) if self._option_values and rule is not None else {},
            "boxes": self._boxes(picture) if boxed and not timestep.ended else [],
            "picture": base64.b64encode(picture).decode(),
        }

    def _boxes(self, picture: bytes) -> list[tuple[float, float, float, float, str, str]]:
        """Each with a label, and with its kind, which is how an extractor would pick it out."""
        index = self._session.timestep.index
        seen = self._drawn.at(index, self._decisions) if self._drawn else objects_seen(self._session)
        labels = self._labels.of(seen, picture)
        return [(it.x, it.y, it.w, it.h, label, it.kind) for it, label in zip(seen, labels, strict=True)]
