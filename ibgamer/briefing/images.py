"""The images that show a coder the game: its screens, the raw sample, its sprites, and how it is lost."""

import io
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from ibgamer.briefing.catalogue import sample_of
from ibgamer.briefing.failures import Failure
from ibgamer.briefing.kinds import catalogue
from ibgamer.briefing.sheets import Tile, enlarged, opened, sheet, with_rulers
from ibgamer.library.game import Read
from ibgamer.runtime import Job, Trace
from ibgamer.survey.boxes import boxed_screenshot
from ibgamer.survey.experiments import Runner
from ibgamer.survey.mechanics.understanding import Understanding
from ibgamer.survey.objects import objects_in
from ibgamer.survey.pixels import picture
from ibgamer.survey.surveying import Survey

_SCREENS = 4
_SPRITE_MOMENTS = 8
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
        if survey.known and not isinstance(runner.plan.game.definition.perception, Read):
            tiles["sprites.png"] = _sprites(runner, survey.known, survey.jobs)
            tiles["atlas.png"] = list(_atlases(runner, survey))
    for count, failure in enumerate(failures, 1):
        end, tick_ms = failure.typical.decisions, runner.plan.tick_frames * 1000 / 60
        last_second = [(f"{(at.index - end) * tick_ms:.0f} ms", opened(png)) for at, png in failure.screenshots]
        tiles[f"failure-{count}.png"] = last_second
    return {name: sheet(each) for name, each in tiles.items() if each}


def _sprites(runner: Runner, known: Understanding, jobs: Sequence[Job]) -> list[Tile]:
    """Each kind cut out of a screenshot, from the few moments that together show the most kinds whole."""
    seen, entries = known.seen, catalogue(known)
    whole = (np.abs(2 * seen.x - seen.width) <= seen.width - seen.w) & (
        np.abs(2 * seen.y - seen.height) <= seen.height - seen.h
    )
    wanted = {at: it.rows[whole[it.rows]] if whole[it.rows].any() else it.rows for at, it in enumerate(entries)}
    replays: dict[int, dict[int, dict[int, int]]] = defaultdict(dict)
    while wanted and sum(map(len, replays.values())) < _SPRITE_MOMENTS:
        shown = np.bincount(np.concatenate([np.unique(seen.tick[rows]) for rows in wanted.values()]))
        # A moment of an episode that is replayed anyway costs less.
        tick = int((shown * (1 + np.isin(seen.episode[: len(shown)], list(replays)) / 2)).argmax())
        found = {at: int(rows[seen.tick[rows] == tick][0]) for at, rows in wanted.items() if tick in seen.tick[rows]}
        replays[int(seen.episode[tick])][int(seen.index[tick])] = found
        wanted = {at: rows for at, rows in wanted.items() if at not in found}

    def cut(episode: int) -> dict[int, Image.Image]:
        session, sprites = runner.pool.session(replace(jobs[episode], trace=Trace(), paint=True)), {}
        for index, rows in sorted(replays[episode].items()):
            session.run(index)
            screen = opened(session.screenshot())
            for at, row in rows.items():
                left, top, right, low = np.round(known.box_in(row, screen.size)).clip(0, screen.size * 2).tolist()
                if left < right and top < low:
                    sprites[at] = enlarged(screen.crop((left, top, right, low)), _SPRITE_SIDE)
        return sprites

    cuts = dict(each for some in runner.map("cutting out sprites", cut, replays) for each in some.items())
    return [(str(at + 1), cuts[at]) for at in sorted(cuts)]


def _atlases(runner: Runner, survey: Survey) -> Iterator[Tile]:
    """The image files that the most different sprites were cropped from. They also show what play has not reached."""
    entries = (each.entry for transition in survey.transitions for each in objects_in(transition.raw))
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
