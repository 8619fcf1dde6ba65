"""How a game starts: wait until it has loaded, then look for inputs that take it past its menus."""

import re
from collections.abc import Sequence
from typing import Any

from ibgamer.adding.draft import Guess
from ibgamer.adding.trials import TICK_MS, Input, Lab, Sight, Take, Trial, clamped, idle, point_in

_MAX_MENUS = 3
_MAX_BUTTONS = 3
_WATCH_TICKS = 20
_LOADING = re.compile(r"boot|load|splash", re.IGNORECASE)
_MENU = re.compile(r"menu|title|intro|ready|splash|instruction|tutorial|(?<!re)start", re.IGNORECASE)
_BUTTON = re.compile(r"(?<![a-z])(start|play|begin)(?!er|ing|ground|field)|new.?game", re.IGNORECASE)
_PROMPT = re.compile(
    r"\b(press|click|tap|touch|hit|space|enter)\b.*\b(start|play|begin|continue)|get ready", re.IGNORECASE
)
_NAMED_KEY = re.compile(r"\b(?:press|hit)\b\W*(?:the\W+)?(up|down|left|right|[b-z0-9])\b", re.IGNORECASE)
_LOST = re.compile(r"over|los[et]|dead|again|retry|restart", re.IGNORECASE)


def loading_wait(sights: Sequence[Sight]) -> list[dict[str, Any]]:
    """The step that waits until there is something to see, and it is no loading screen."""

    def is_ready(sight: Sight) -> bool:
        words = [*sight.scenes, *(text for text, *_ in sight.texts if len(text) < 20)]
        drawn = sight.drawn_by == sights[-1].drawn_by and (sight.cast or sight.texts or sight.drawn_by == "pixels")
        return bool(drawn) and not any(map(_LOADING.search, words))

    ticks = next((tick for tick, sight in enumerate(sights) if is_ready(sight)), 0)
    return [{"wait": (ticks + 1) * TICK_MS}]


def find_start(lab: Lab) -> Guess[list[dict[str, Any]]]:
    steps, reasons = list(lab.draft.entries["start"]), list[str]()
    [still] = lab.run([Trial(idle(_WATCH_TICKS), deep=True)])
    for _ in range(_MAX_MENUS):
        if not still.sights or (reasons and not _signs(still.sights[-1]) and _moves(still)):
            break
        inputs = _openers(still, lab.draft.definition.viewport)
        takes = lab.each([Trial(idle(_WATCH_TICKS), {"start": [*steps, each]}, deep=True) for each in inputs])
        tried = ((step, take, _sign_of_start(still, take)) for step, take in zip(inputs, takes, strict=True))
        found = next(((step, take, sign) for step, take, sign in tried if sign), None)
        if not found:
            break
        step, still, (reason, ticks) = found
        steps += [step, *([{"wait": ticks * TICK_MS}] if ticks else [])]
        reasons.append(f"After {step['press'][0] if 'press' in step else 'the click'}, {reason}.")
    left = sorted(_signs(still.sights[-1])) if still.sights and not _moves(still) else []
    doubt = f"The page still has {left[0]!r:.60}, so this may be a menu. Give the steps with --start." if left else ""
    return Guess(steps, " ".join(reasons) or "No key or click was needed to start it.", doubt)


def _openers(still: Take, viewport: Sequence[int]) -> list[Input]:
    """What the screen asks for, and then the usual ones."""
    sight, hears = still.sights[-1], still.layout["hears"]
    labels = [(text, at) for text, at, _ in sight.texts if len(text.split()) <= 3] + list(sight.cast)
    buttons = [{"click": clamped(at)} for label, at in labels if _BUTTON.search(label)][:_MAX_BUTTONS]
    named = [key.lower() for text, *_ in sight.texts if _PROMPT.search(text) for key in _NAMED_KEY.findall(text)]
    keys = [f"Arrow{key.title()}" if len(key) > 1 else key for key in named[:2]] + ["Space", "Enter"]
    clicks = [{"click": point_in(still, viewport, 0.5, 0.5)}]
    if any(map(_MENU.search, sight.scenes)):
        keys.append("ArrowUp")
        clicks += [{"click": clamped(at)} for name, at in sight.cast if re.search("button|btn", name.lower())][:2]
    presses = [{"press": [key]} for key in keys if "keys" in hears]
    return [*buttons, *presses, *(clicks if "mouse" in hears else [])]


def _signs(sight: Sight) -> set[str]:
    """What on the screen or in a variable says that play has not begun."""
    texts = (text for text, *_ in sight.texts if _PROMPT.search(text) or (_BUTTON.match(text) and len(text) < 12))
    sprites = (name for name, _ in sight.cast if _MENU.search(name) or _BUTTON.search(name))
    states = (f"{path} = {it}" for path, it in sight.values.items() if path.count(".") < 2 and _MENU.match(str(it)))
    return {*texts, *sprites, *states, *filter(_MENU.search, sight.scenes)}


def _shown(sight: Sight) -> set[str]:
    return {*(re.sub(r"\d+", "0", text) for text, *_ in sight.texts), *(name for name, _ in sight.cast), *sight.scenes}


def _moves(take: Take) -> bool:
    return len(set(take.sums[-8:])) > 3


def _sign_of_start(still: Take, take: Take) -> tuple[str, int] | None:
    """Why the input seems to have started the game, and after how many ticks."""
    if take.left or not take.sights:
        return None
    before = still.sights[-1]
    # A prompt may blink, so it must stay away for as long as it was watched.
    signs = set[str]().union(*map(_signs, still.sights[-10:]))
    gone = signs.difference(*map(_shown, take.sights[-10:]), *map(_signs, take.sights[-10:]))
    for tick, sight in enumerate(take.sights):
        if sight.page != before.page:
            return "another page opened", loading_wait(take.sights)[0]["wait"] // TICK_MS
        is_new = all(sight.scenes != other.scenes for other in still.sights)
        if is_new and sight.scenes and not any(_LOST.search(name) or _LOADING.search(name) for name in sight.scenes):
            return f"the scene {sight.scenes[0]!r:.40} began", tick + 1
    if gone:
        ticks = max((tick + 1 for tick, sight in enumerate(take.sights) if gone & _signs(sight)), default=0)
        return f"{min(gone)!r:.60} went away", ticks
    if any(_LOST.search(name) for name in _shown(take.sights[-1]) - _shown(before)) and _moves(still):
        return None
    if not _moves(still) and len(set(still.sums)) <= 3 and len(set(take.sums[5:12])) > 3 and _lasts(take):
        return "the still screen began to move", 0
    always = _shown(before).intersection(*map(_shown, still.sights))
    if len(always.difference(*map(_shown, take.sights[5:]))) > max(1, len(always) / 2):
        return "most of the screen was replaced", 5
    return None


def _lasts(take: Take) -> bool:
    """A jump on the spot comes back to where it began."""
    return _moves(take) or _shown(take.sights[-1]) != _shown(take.sights[0])
