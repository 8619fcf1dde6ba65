"""The first look at a page: its name, its iframe, a window that suits it, what draws it, and how long it loads."""

import math
from collections.abc import Sequence

from ibgamer.adding.draft import GameDraft, Guess
from ibgamer.adding.starting import loading_wait
from ibgamer.errors import GameError
from ibgamer.runtime import Pool
from ibgamer.survey import words
from ibgamer.survey.experiments import Experiment, Input, idle
from ibgamer.survey.probe import TICK_MS, Probe, ProbeRollout
from ibgamer.survey.screens import is_begin_label

_LOADING_TICKS = 15
_WIDE = ([1366, 768], [1920, 1080])
_LARGEST = (1600, 1600)
# A canvas that fills the window overflows any viewport by the page's margins.
_MARGIN = 20
_MAX_NOTICE_LINES = 10
_DRAWN_BY = {
    "canvas2d": "It draws on a 2D canvas.",
    "dom": "What moves is elements of the page.",
    "pixels": "Its canvas has no draw calls or known engine to read, so its pixels are.",
}


def fit_window(pool: Pool, draft: GameDraft) -> GameDraft:
    """With a first guess at `name`, `frame`, `viewport`, `touch` and `perception`, and a `start` that only waits."""

    def look() -> ProbeRollout:
        [rollout] = Probe(pool, draft.game).run(Experiment(idle(_LOADING_TICKS), entries={"start": start}))
        if not rollout.views:
            raise GameError(f"{draft.location.url} goes to another page at once. Give that page's address.")
        return rollout

    start: list[Input] = []
    rollout = look()
    if rollout.left_page:
        # During `start`, a page is followed to where it goes.
        start = [{"wait": TICK_MS * (len(rollout.views) + 1)}]
        rollout = look()
    if frame := rollout.layout["iframe"]:
        if frame["reachable"] and frame["selector"]:
            draft = draft.guessing("frame", Guess(frame["selector"], "The game is in this iframe."))
            rollout = look()
        else:
            address = f"{frame['address']:.200}"
            draft = draft.doubting("frame", f"An iframe could not be read. If the game is in it, add {address}")
    for _ in _WIDE:
        larger = with_room(draft, rollout)
        if larger is draft or ("viewport" in draft.entries and not _asks_for_room(rollout)):
            break
        draft = larger
        rollout = look()
    if set(rollout.layout["devices"]) - {"wheel"} == {"touch"}:
        draft = draft.guessing("touch", Guess(True, "It listens only for touches."))
    title = " ".join(rollout.layout["title"].split())[:200]
    [wait] = loading_wait(rollout.views)
    draft = draft.guessing("start", Guess([{"wait": wait["wait"] + sum(step["wait"] for step in start)}]))
    return with_perception(draft.guessing("name", Guess(title or draft.location.id)), [rollout])


def with_room(draft: GameDraft, rollout: ProbeRollout) -> GameDraft:
    """With a larger viewport, if the game is cut off or asks for one."""
    now, (width, height) = draft.definition.viewport, rollout.layout["extent"]
    buttons = [bottom + _MARGIN for label, bottom in rollout.layout.get("below", ()) if is_begin_label(label)]
    extent = (width, max([height, *buttons[:1]]))
    if "viewport" in draft.given:
        return draft
    if _asks_for_room(rollout) and (wider := [size for size in _WIDE if size[0] > now[0]]):
        return draft.guessing("viewport", Guess(wider[0], "The page asks for a larger window."))
    fits = [max(size, min(top, math.ceil(need))) for size, need, top in zip(now, extent, _LARGEST, strict=True)]
    if any(need > size + _MARGIN for need, size in zip(fits, now, strict=True)):
        return draft.guessing("viewport", Guess(fits, "Large enough to show the game."))
    return draft


def _asks_for_room(rollout: ProbeRollout) -> bool:
    texts = rollout.views[-1].texts
    return len(texts) <= _MAX_NOTICE_LINES and any(words.TOO_SMALL.search(each.text) for each in texts)


def with_perception(draft: GameDraft, rollouts: Sequence[ProbeRollout]) -> GameDraft:
    """With the perception that sees what differs between these plays of one seed, or else what moves in them."""
    views = [view for rollout in rollouts for view in rollout.views]
    if not views:
        return draft
    perception = rollouts[0].views[len(rollouts[0].views) // 2].perception if rollouts[0].views else "dom"
    moments = list(zip(*(rollout.views for rollout in rollouts), strict=False))
    on_canvas = sum(len({view.canvas for view in moment}) > 1 for moment in moments)
    in_page = sum(len({view.elements for view in moment}) > 1 for moment in moments)
    if in_page > 3 * on_canvas and (perception != "pixels" or draft.entries.get("perception") == "pixels"):
        perception = "dom"
    return draft.guessing(
        "perception", Guess(perception, _DRAWN_BY.get(perception, "This engine is running in the page."))
    )


def needs_paint(draft: GameDraft) -> bool:
    """Whether the probe sees its game only if the canvas is painted."""
    return draft.definition.perception == "pixels"
