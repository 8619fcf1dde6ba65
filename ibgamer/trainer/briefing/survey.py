"""Watches a game: what its raw input holds, what that looks like, and what each action does."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from PIL import Image

from ibgamer.library.game import Read
from ibgamer.policy import Decision
from ibgamer.runtime import Episode, Job, Raw
from ibgamer.runtime.seen import boxed_screenshot, boxes
from ibgamer.trainer.briefing.catalogue import Glimpse, Kind, field_lines, kinds_in
from ibgamer.trainer.briefing.pictures import enlarged, opened, sheet
from ibgamer.trainer.briefing.pixels import character_map, picture
from ibgamer.trainer.briefing.poking import MAX_ACTIONS, poke
from ibgamer.trainer.briefing.stage import Stage
from ibgamer.trainer.briefing.text import compact
from ibgamer.trainer.briefing.things import list_key, things

_GLIMPSES = (48, 16, 16)
_STEADY_MS = range(500, 12_000, 1000)
_SPRITE_MOMENTS = 14
_SPRITE_SIDE = 110
_SAMPLED_OF_A_KIND = 4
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
            sample = _listing(shown.raw)
            images["sample.png"] = _sample_picture(stage, shown)
            images |= _sprites(stage, glimpses, kinds)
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
        seen = {moment.index: moment for moment in stage.moments(job, [*indices, *(index + 1 for index in indices)])}
        pairs = [(seen[index], seen[index + 1]) for index in indices if index + 1 in seen]
        return [Glimpse(job, now, now.raw, then.raw) for now, then in pairs if now.raw and then.raw]

    return stage.each("watching the game", lambda each: tour(*each), tours)


def _screens(stage: Stage, episode: Episode) -> bytes:
    indices = [episode.decisions * at // (_SCREENS - 1) for at in range(_SCREENS)]
    [shots] = stage.each("taking screenshots", lambda job: stage.shots(job, indices), [Job(stage.plan, episode.seed)])
    return sheet(
        [(f"{shot.moment.game_ms / 1000:.1f} s {shot.moment.ended or ''}", opened(shot.png)) for shot in shots.values()]
    )


def _sample_picture(stage: Stage, glimpse: Glimpse) -> bytes:
    def take(job: Job) -> bytes:
        session = stage.pool.session(job, raws=True)
        session.run(glimpse.moment.index)
        return boxed_screenshot(session)

    [png] = stage.each("taking screenshots", take, [replace(glimpse.job, paint=True)])
    return sheet([("the raw sample", opened(png))])


def _listing(raw: Raw) -> str:
    """The raw input with an entry a line, and only the first few of each kind."""
    key, counts = list_key(raw), Counter[str]()
    lines = [f"raw.{key}:"]
    for entry, thing in zip(raw.value.get(key, ()), things(raw), strict=True):
        counts[thing.kind] += 1
        lines += [compact(entry, 12)] if counts[thing.kind] <= _SAMPLED_OF_A_KIND else []
    if left_out := counts.total() - len(lines) + 1:
        lines.append(f"... and {left_out} more of these kinds")
    rest = compact({name: value for name, value in raw.value.items() if name != key})
    return "\n".join([f"{rest:.3000}", *lines])


def _sprites(stage: Stage, glimpses: Sequence[Glimpse], kinds: Sequence[Kind]) -> dict[str, bytes]:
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
            if session.run(glimpses[at].moment.index).raw != glimpses[at].raw:
                break  # The game does not replay exactly.
            screen, found = opened(session.tab.screenshot()), boxes(session)[-len(frames[at]) :]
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
