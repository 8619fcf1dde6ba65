"""Pictures of the things in the catalogue."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from PIL import Image

from ibgamer.briefing.atlas import atlases
from ibgamer.briefing.catalogue import Glimpse, Kind
from ibgamer.briefing.pictures import enlarged, opened, sheet
from ibgamer.briefing.stage import Stage
from ibgamer.briefing.things import list_key, things
from ibgamer.runtime.boxes import boxes

_SPRITE_MOMENTS = 14
_SPRITE_SIDE = 110
_ATLASES = 2
_CROPS_OF_AN_ATLAS = 6


def sprite_sheet(stage: Stage, glimpses: Sequence[Glimpse], kinds: Sequence[Kind]) -> dict[str, bytes]:
    """Cuts each kind out of a screenshot, using the few moments that together show the most kinds whole."""

    def whole(kind: Kind, at: int) -> bool:
        thing, size = frames[at][kind.places[at]], glimpses[at].raw.value
        fits = 0 <= thing.x <= size["width"] - thing.w and 0 <= thing.y <= size["height"] - thing.h
        return fits and not thing.is_text

    frames = [things(glimpse.raw) for glimpse in glimpses]
    wanted = {
        index: {at for at in kind.places if whole(kind, at)} or set(kind.places) for index, kind in enumerate(kinds)
    }
    visits: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for _ in range(_SPRITE_MOMENTS):
        for at, _ in Counter(at for places in wanted.values() for at in places).most_common(1):
            visits[id(glimpses[at].job)][at] = [index for index, places in wanted.items() if at in places]
            wanted = {index: places for index, places in wanted.items() if at not in places}

    def cut(visit: dict[int, list[int]]) -> dict[int, Image.Image]:
        session = stage.pool.session(replace(glimpses[min(visit)].job, paint=True), raws=True)
        sprites = {}
        for at, indices in sorted(visit.items()):
            if session.run(glimpses[at].timestep.index).raw != glimpses[at].raw:
                break  # The game does not replay exactly.
            screen, found = opened(session.screenshot()), boxes(session)[-len(frames[at]) :]
            for index in indices if found else ():
                box = found[kinds[index].places[at]]
                left, top = max(0, round(box.x)), max(0, round(box.y))
                right, low = min(screen.width, round(box.x + box.w)), min(screen.height, round(box.y + box.h))
                if left < right and top < low:
                    sprites[index] = enlarged(screen.crop((left, top, right, low)), _SPRITE_SIDE)
        return sprites

    cuts = {
        index: image
        for each in stage.each("cutting out sprites", cut, visits.values())
        for index, image in each.items()
    }
    return {"sprites.png": sheet([(str(index + 1), cuts[index]) for index in sorted(cuts)])} if cuts else {}


def atlas_sheet(stage: Stage, glimpses: Sequence[Glimpse]) -> dict[str, bytes]:
    """The files that the most different parts were drawn from."""
    entries = (entry for glimpse in glimpses for entry in glimpse.raw.value.get(list_key(glimpse.raw), ()))
    crops = {(entry["image"], str(entry["crop"])) for entry in entries if "image" in entry and "crop" in entry}
    counts = Counter(name for name, _ in sorted(crops))
    names = [name for name, count in counts.most_common(_ATLASES) if count >= _CROPS_OF_AN_ATLAS]
    if not names:
        return {}
    [tiles] = stage.each("cutting out sprites", lambda job: atlases(stage.pool.session(job), names), [glimpses[0].job])
    return {"atlas.png": sheet(tiles)} if tiles else {}
