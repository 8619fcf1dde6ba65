"""Boxes for the Play page, whatever the perception, with labels for a person to read."""

import colorsys
import io
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import PurePosixPath

from PIL import Image, ImageColor, ImageStat

from ibgamer.policy import Decision
from ibgamer.runtime import Job, Plan, Pool, Session
from ibgamer.runtime.plan import FRAME_MS
from ibgamer.survey.boxes import in_viewport
from ibgamer.survey.experiments import Experiment, idle, redefined
from ibgamer.survey.objects import GameObject, objects_in, tiles_in
from ibgamer.survey.probe import Probe

_MAX_BOXES = 600
_MAX_SINGLE_STEPS = 60
# The hue, in degrees, at which each name ends.
_HUES = {15: "red", 42: "orange", 70: "yellow", 165: "green", 195: "cyan", 255: "blue", 290: "purple", 345: "pink"}


def objects_seen(session: Session) -> list[GameObject]:
    """What the session's perception sees, in viewport pixels. Of pixels, that is the largest patches of one colour."""
    if not (raw := session.timestep.raw):
        return []
    objects = tiles_in(raw) + objects_in(raw)
    if raw.data is not None:
        objects.sort(key=lambda patch: patch.w * patch.h)
    return in_viewport(session, raw, objects[-_MAX_BOXES:])


class DrawnObjects:
    """What a game that is perceived by `read` draws. A second browser replays its decisions with another perception."""

    def __init__(self, pool: Pool, plan: Plan, seed: int) -> None:
        self._pool, self._plan, self._seed = pool, plan, seed
        self._thread = ThreadPoolExecutor(1, "ibgamer-boxes")
        self._session: Session | None = None

    def at(self, index: int, decisions: Mapping[int, Decision]) -> list[GameObject]:
        """Before that decision. `decisions` has all those up to it."""
        return self._thread.submit(self._replay, index, decisions).result()

    def close(self) -> None:
        self._thread.shutdown()

    def _replay(self, index: int, decisions: Mapping[int, Decision]) -> list[GameObject]:
        session = self._session
        if not session or not 0 <= index - session.timestep.index <= _MAX_SINGLE_STEPS:
            plan = session.job.plan if session else self._drawn_plan()
            session = self._session = self._pool.session(Job(plan, self._seed, forced=decisions), raws=True)
            session.run(index)
        while session.timestep.index < index and not session.timestep.ended:
            session.step(decisions[session.timestep.index])
        return objects_seen(session)

    def _drawn_plan(self) -> Plan:
        [rollout] = Probe(self._pool, self._plan.game).run(Experiment(idle(2)))
        game = redefined(self._plan.game, perception=rollout.views[-1].perception if rollout.views else "dom")
        return replace(self._plan.with_policy(None), game=game, tick=self._plan.tick_frames * FRAME_MS)


class Labels:
    """Labels objects by their text or name, or else by how their kind looked when it was first seen."""

    def __init__(self) -> None:
        self._colours: dict[str, str] = {}
        self._sheets: set[str] = set()

    def of(self, objects: list[GameObject], screenshot: bytes) -> list[str]:
        picture = Image.open(io.BytesIO(screenshot))
        parts = (it.entry for it in objects if any(it.entry.get("crop", ())[:2]) or "frame" in it.entry)
        self._sheets.update(entry["image"] for entry in parts if "image" in entry)
        return [self._label(each, picture, each.entry.get("image") in self._sheets) for each in objects]

    def _label(self, it: GameObject, picture: Image.Image, is_from_a_sheet: bool) -> str:
        entry = it.entry
        if not entry:
            return f"{colour_name(ImageColor.getrgb(it.source))} patch" if it.source.startswith("rgb") else it.source
        if entry.keys() & {"text", "tag", "name"}:
            return it.label
        file = entry.get("frame") if is_from_a_sheet else entry.get("image")
        if isinstance(file, str) and not file.startswith(("data-", "pixels-")):
            return PurePosixPath(file).stem[:32]
        shape = "sprite" if "image" in entry else entry.get("shape", entry["kind"])
        return f"{self._colour(it, picture)} {shape}".strip()

    def _colour(self, it: GameObject, picture: Image.Image) -> str:
        """Of the middle of its box, since the corners are mostly what lies behind it."""
        left, top = round(it.x + it.w / 4), round(it.y + it.h / 4)
        right, bottom = left + max(1, round(it.w / 2)), top + max(1, round(it.h / 2))
        is_in_view = 0 <= left < right <= picture.width and 0 <= top < bottom <= picture.height
        if it.kind not in self._colours and is_in_view:
            middle = picture.crop((left, top, right, bottom)).convert("RGB")
            self._colours[it.kind] = colour_name(tuple(ImageStat.Stat(middle).median))
        return self._colours.get(it.kind, "")


def colour_name(rgb: tuple[float, ...]) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in rgb[:3]))
    if value < 0.2:
        return "black"
    if saturation < 0.2:
        return "white" if value > 0.85 else "grey"
    name = next((name for end, name in _HUES.items() if hue * 360 < end), "red")
    return "brown" if name == "orange" and value < 0.65 else name
