"""How a game starts: wait until it has loaded, then look for inputs that take it past its menus."""

import re
from collections.abc import Sequence
from typing import Any

from ibgamer.adding.draft import Guess
from ibgamer.survey.experiments import Experiment, Input, idle
from ibgamer.survey.probe import TICK_MS, PageView, Probe, ProbeRollout, clamped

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


def loading_wait(views: Sequence[PageView]) -> list[dict[str, Any]]:
    """The step that waits until there is something to see, and it is no loading screen."""

    def is_ready(view: PageView) -> bool:
        words = [*view.scenes, *(text for text, *_ in view.texts if len(text) < 20)]
        return view.perception == views[-1].perception and not view.is_blank and not any(map(_LOADING.search, words))

    ticks = next((tick for tick, view in enumerate(views) if is_ready(view)), 0)
    return [{"wait": (ticks + 1) * TICK_MS}]


def find_start(probe: Probe, loading: Sequence[Input]) -> Guess:
    """The `loading` steps, and then those that pass the menus. The probe must watch variables."""
    steps, reasons = list(loading), list[str]()
    [baseline] = probe.run(Experiment(idle(_WATCH_TICKS)))
    for _ in range(_MAX_MENUS):
        if not baseline.views or (reasons and not _menu_signs(baseline.views[-1]) and _moves(baseline)):
            break
        if not (found := _pass_menu(probe, steps, baseline)):
            break
        step, baseline, reason, ticks = found
        steps += [step, *([{"wait": ticks * TICK_MS}] if ticks else [])]
        reasons.append(f"After {step['press'][0] if 'press' in step else 'the click'}, {reason}.")
    left = sorted(_menu_signs(baseline.views[-1])) if baseline.views and not _moves(baseline) else []
    doubt = f"The page still has {left[0]!r:.60}, so this may be a menu. Give the steps with --start." if left else ""
    return Guess(steps, " ".join(reasons) or "No key or click was needed to start it.", doubt)


def _pass_menu(probe: Probe, steps: list[Input], baseline: ProbeRollout) -> tuple[Input, ProbeRollout, str, int] | None:
    inputs = _start_inputs(probe, baseline)
    experiments = (Experiment(idle(_WATCH_TICKS), entries={"start": [*steps, step]}) for step in inputs)
    for step, rollout in zip(inputs, probe.attempt(*experiments), strict=True):
        if sign := _sign_of_start(baseline, rollout):
            return step, rollout, *sign
    return None


def _start_inputs(probe: Probe, baseline: ProbeRollout) -> list[Input]:
    """What the screen asks for, and then the usual ones."""
    view, devices = baseline.views[-1], baseline.layout["devices"]
    labels = [(text, at) for text, at, _ in view.texts if len(text.split()) <= 3] + list(view.sprites)
    buttons = [{"click": clamped(at)} for label, at in labels if _BUTTON.search(label)][:_MAX_BUTTONS]
    named = [key.lower() for text, *_ in view.texts if _PROMPT.search(text) for key in _NAMED_KEY.findall(text)]
    keys = [f"Arrow{key.title()}" if len(key) > 1 else key for key in named[:2]] + ["Space", "Enter"]
    clicks = [{"click": probe.canvas_point(baseline, 0.5)}]
    if any(map(_MENU.search, view.scenes)):
        keys.append("ArrowUp")
        clicks += [{"click": clamped(at)} for name, at in view.sprites if re.search("button|btn", name.lower())][:2]
    presses = [{"press": [key]} for key in keys if "keys" in devices]
    return [*buttons, *presses, *(clicks if "mouse" in devices else [])]


def _menu_signs(view: PageView) -> set[str]:
    """What on the screen or in a variable says that play has not begun."""
    texts = (text for text, *_ in view.texts if _PROMPT.search(text) or (_BUTTON.match(text) and len(text) < 12))
    sprites = (name for name, _ in view.sprites if _MENU.search(name) or _BUTTON.search(name))
    states = (f"{path} = {it}" for path, it in view.variables.items() if path.count(".") < 2 and _MENU.match(str(it)))
    return {*texts, *sprites, *states, *filter(_MENU.search, view.scenes)}


def _shown(view: PageView) -> set[str]:
    return {*(re.sub(r"\d+", "0", text) for text, *_ in view.texts), *(name for name, _ in view.sprites), *view.scenes}


def _moves(rollout: ProbeRollout) -> bool:
    return rollout.distinct_screens(-8) > 3


def _sign_of_start(baseline: ProbeRollout, rollout: ProbeRollout) -> tuple[str, int] | None:
    """Why the input seems to have started the game, and after how many ticks."""
    if rollout.left_page or not rollout.views:
        return None
    before = baseline.views[-1]
    # A prompt may blink, so it must stay away for as long as it was watched.
    signs = set[str]().union(*map(_menu_signs, baseline.views[-10:]))
    gone = signs.difference(*map(_shown, rollout.views[-10:]), *map(_menu_signs, rollout.views[-10:]))
    for tick, view in enumerate(rollout.views):
        if view.page != before.page:
            return "another page opened", loading_wait(rollout.views)[0]["wait"] // TICK_MS
        is_new = all(view.scenes != other.scenes for other in baseline.views)
        if is_new and view.scenes and not any(_LOST.search(name) or _LOADING.search(name) for name in view.scenes):
            return f"the scene {view.scenes[0]!r:.40} began", tick + 1
    if gone:
        ticks = max((tick + 1 for tick, view in enumerate(rollout.views) if gone & _menu_signs(view)), default=0)
        return f"{min(gone)!r:.60} went away", ticks
    if any(_LOST.search(name) for name in _shown(rollout.views[-1]) - _shown(before)) and _moves(baseline):
        return None
    # A jump on the spot comes back to where it began, so the change must last.
    lasts = _moves(rollout) or _shown(rollout.views[-1]) != _shown(rollout.views[0])
    if baseline.distinct_screens() <= 3 < rollout.distinct_screens(5, 12) and lasts:
        return "the still screen began to move", 0
    always = _shown(before).intersection(*map(_shown, baseline.views))
    if len(always.difference(*map(_shown, rollout.views[5:]))) > max(1, len(always) / 2):
        return "most of the screen was replaced", 5
    return None
