"""Watches a game: what its raw input holds, what that looks like, and what each action does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ibgamer.briefing.catalogue import Glimpse, field_lines, kinds_in
from ibgamer.briefing.pictures import enlarged, opened, sheet
from ibgamer.briefing.pixels import character_map, picture
from ibgamer.briefing.poking import MAX_ACTIONS, poke
from ibgamer.briefing.sprites import atlas_sheet, sprite_sheet
from ibgamer.briefing.stage import Stage
from ibgamer.briefing.text import compact
from ibgamer.briefing.things import listing
from ibgamer.library.game import Read
from ibgamer.policy import Decision
from ibgamer.runtime import Episode, Job
from ibgamer.runtime.boxes import boxed_screenshot

SAMPLE_SIZE = 8000
_GLIMPSES = (48, 16, 16)
_STEADY_MS = range(500, 12_000, 1000)
_SCREENS = 4


@dataclass(frozen=True)
class Survey:
    """`sample` is one raw input as text, and `watched` the glimpses of one episode. `images` are PNGs, by file name."""

    glimpses: int
    catalogue: list[str]
    sample: str
    pokes: list[str]
    watched: list[Glimpse]
    images: dict[str, bytes]


def survey(stage: Stage, episodes: Sequence[Episode]) -> Survey:
    perception = stage.plan.game.definition.perception
    longest = sorted(episodes, key=lambda episode: (-episode.score, -episode.decisions))
    clips = _watch(stage, longest)
    glimpses = [glimpse for clip in clips for glimpse in clip]
    pokes = poke(stage, longest[0].seed)
    images = {"screens.png": _screens(stage, longest[0])}
    if not glimpses:
        return Survey(0, [], "The game ends before its second decision.", pokes, [], images)

    watched = next(clip for clip in clips if clip)
    shown = max(watched[len(watched) // 4 :], key=lambda glimpse: len(compact(glimpse.raw.value)))
    if isinstance(perception, Read):
        catalogue, sample = field_lines(glimpses), compact(shown.raw.value)
        images["sample.png"] = _sample_picture(stage, shown)
    else:
        kinds = kinds_in(glimpses)
        catalogue = [f"{count}. {kind.line()}" for count, kind in enumerate(kinds, 1)]
        if perception == "pixels":
            sample = character_map(shown.raw)
            images["sample.png"] = sheet([("raw.data, enlarged", enlarged(picture(shown.raw), 640))])
        else:
            sample = listing(shown.raw, SAMPLE_SIZE)
            images["sample.png"] = _sample_picture(stage, shown)
            images |= sprite_sheet(stage, glimpses, kinds) | atlas_sheet(stage, glimpses)
    return Survey(len(glimpses), catalogue, sample, pokes, watched, images)


def _watch(stage: Stage, best_first: Sequence[Episode]) -> list[list[Glimpse]]:
    plan = stage.plan
    tours = [
        (Job(plan, episode.seed), sorted({(episode.decisions - 2) * at // (count - 1) for at in range(count)}))
        for episode, count in zip(best_first, _GLIMPSES, strict=False)
        if episode.decisions > 1
    ]
    if not plan.policy:
        # Random play dithers near the start. One action kept up often gets further.
        indices = [stage.ticks(ms) for ms in _STEADY_MS]
        for action in range(min(len(plan.game.actions), MAX_ACTIONS)):
            forced = dict.fromkeys(range(indices[-1] + 1), Decision(action))
            tours.append((Job(plan, best_first[action % len(best_first)].seed, forced=forced), indices))

    def tour(job: Job, indices: list[int]) -> list[Glimpse]:
        seen = {
            timestep.index: timestep for timestep in stage.timesteps(job, [*indices, *(index + 1 for index in indices)])
        }
        pairs = [(seen[index], seen[index + 1]) for index in indices if index + 1 in seen]
        return [Glimpse(job, now, now.raw, then.raw) for now, then in pairs if now.raw and then.raw]

    return stage.each("watching the game", lambda each: tour(*each), tours)


def _screens(stage: Stage, episode: Episode) -> bytes:
    indices = [episode.decisions * at // (_SCREENS - 1) for at in range(_SCREENS)]
    [shots] = stage.each("taking screenshots", lambda job: stage.shots(job, indices), [Job(stage.plan, episode.seed)])
    return sheet(
        [
            (f"{shot.timestep.game_ms / 1000:.1f} s {shot.timestep.ended or ''}", opened(shot.png))
            for shot in shots.values()
        ]
    )


def _sample_picture(stage: Stage, glimpse: Glimpse) -> bytes:
    def take(job: Job) -> bytes:
        session = stage.pool.session(job, raws=True)
        session.run(glimpse.timestep.index)
        return boxed_screenshot(session)

    [png] = stage.each("taking screenshots", take, [replace(glimpse.job, paint=True)])
    return sheet([("the raw sample", opened(png))])
