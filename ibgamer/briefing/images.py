"""The images that show a coder the game: its screens, the raw sample, its sprites, and how it is lost."""

import io
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from PIL import Image

from ibgamer.briefing.catalogue import listed_kinds, sample_of
from ibgamer.briefing.failures import Failure
from ibgamer.briefing.sheets import Tile, enlarged, opened, sheet, with_rulers
from ibgamer.runtime import Job
from ibgamer.survey.boxes import boxed_screenshot, boxes
from ibgamer.survey.experiments import Runner
from ibgamer.survey.objects import objects_in
from ibgamer.survey.pixels import picture
from ibgamer.survey.surveying import ObjectKind, Survey, Transition

_SCREENS = 4
_SPRITE_MOMENTS = 14
_SPRITE_SIDE = 110
_ATLASES = 2
_CROPS_OF_AN_ATLAS = 6
_MAX_ATLAS_SIDE = 4096


def brief_images(runner: Runner, survey: Survey, failures: Sequence[Failure]) -> dict[str, bytes]:
    """PNGs by file name. One that would be empty is left out."""
    indices = [survey.best.decisions * at // (_SCREENS - 1) for at in range(_SCREENS)]
    screens = runner.screenshots("taking screenshots", Job(runner.plan, survey.best.seed), indices)
    tiles = {"screens.png": [(f"{at.game_ms / 1000:.1f} s {at.ended or ''}", opened(png)) for at, png in screens]}
    if (sample := sample_of(survey)) and runner.plan.game.definition.perception == "pixels":
        tiles["sample.png"] = [("raw.data, enlarged", enlarged(picture(sample.raw), 640))]
    elif sample:
        [boxed] = runner.screenshots("taking screenshots", sample.job, [sample.timestep.index], boxed_screenshot)
        tiles["sample.png"] = [("the raw sample", opened(boxed.png))]
        if survey.kinds:
            tiles["sprites.png"] = _sprites(runner, survey.transitions, listed_kinds(survey))
            tiles["atlas.png"] = list(_atlases(runner, survey))
    for count, failure in enumerate(failures, 1):
        end, tick_ms = failure.typical.decisions, runner.plan.tick_frames * 1000 / 60
        last_second = [(f"{(at.index - end) * tick_ms:.0f} ms", opened(png)) for at, png in failure.screenshots]
        tiles[f"failure-{count}.png"] = last_second
    return {name: sheet(each) for name, each in tiles.items() if each}


def _sprites(runner: Runner, transitions: Sequence[Transition], kinds: Sequence[ObjectKind]) -> list[Tile]:
    """Each kind cut out of a screenshot, from the few moments that together show the most kinds whole."""

    def is_whole(kind: ObjectKind, at: int) -> bool:
        it, size = frames[at][kind.examples[at]], transitions[at].raw.value
        return 0 <= it.x <= size["width"] - it.w and 0 <= it.y <= size["height"] - it.h and not it.is_text

    frames = [objects_in(transition.raw) for transition in transitions]
    wanted = dict(enumerate({at for at in kind.examples if is_whole(kind, at)} or set(kind.examples) for kind in kinds))
    replays: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for _ in range(_SPRITE_MOMENTS):
        for at, _ in Counter(at for moments in wanted.values() for at in moments).most_common(1):
            replays[id(transitions[at].job)][at] = [index for index, moments in wanted.items() if at in moments]
            wanted = {index: moments for index, moments in wanted.items() if at not in moments}

    def cut(kinds_by_moment: dict[int, list[int]]) -> dict[int, Image.Image]:
        session = runner.pool.session(replace(transitions[min(kinds_by_moment)].job, paint=True), raws=True)
        sprites = {}
        for at, indices in sorted(kinds_by_moment.items()):
            if session.run(transitions[at].timestep.index).raw != transitions[at].raw:
                break  # The game does not replay exactly.
            screen, found = opened(session.screenshot()), boxes(session)[-len(frames[at]) :]
            for index in indices if found else ():
                box = found[kinds[index].examples[at]]
                left, top = max(0, round(box.x)), max(0, round(box.y))
                right, low = min(screen.width, round(box.x + box.w)), min(screen.height, round(box.y + box.h))
                if left < right and top < low:
                    sprites[index] = enlarged(screen.crop((left, top, right, low)), _SPRITE_SIDE)
        return sprites

    cuts = dict(each for some in runner.map("cutting out sprites", cut, replays.values()) for each in some.items())
    return [(str(index + 1), cuts[index]) for index in sorted(cuts)]


def _atlases(runner: Runner, survey: Survey) -> Iterator[Tile]:
    """The image files that the most different sprites were cropped from. They also show what play has not reached."""
    entries = (each.entry for kind in survey.kinds for each in kind.seen)
    crops = {(entry["image"], str(entry["crop"])) for entry in entries if "image" in entry and "crop" in entry}
    counts = Counter(name for name, _ in sorted(crops))
    names = [name for name, count in counts.most_common(_ATLASES) if count >= _CROPS_OF_AN_ATLAS]
    jobs = [survey.transitions[0].job] if names else []
    for files in runner.map("cutting out sprites", lambda job: runner.pool.session(job).loaded_images(names), jobs):
        for name in filter(files.__contains__, names):
            try:
                image = Image.open(io.BytesIO(files[name]), formats=("PNG", "JPEG", "GIF", "WEBP"))
                if max(image.size) <= _MAX_ATLAS_SIDE:
                    yield f"{name:.60}", with_rulers(image.convert("RGBA"))
            except (OSError, ValueError, Image.DecompressionBombError):
                continue  # It is in another format.
