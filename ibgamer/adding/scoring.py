"""Finds the score and the end, by watching the page's variables and its text in random play."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from ibgamer.adding.draft import Guess
from ibgamer.survey.experiments import Experiment, Input, idle, random_inputs
from ibgamer.survey.probe import PageView, Probe, ProbeRollout, clamped

_TICKS = 120
_LONGER_TICKS = 450
# Some games slow down without end as random play piles things up.
_TIMEOUT_S = 15
_SCORE = re.compile(r"score|points|distance|coins|kills", re.IGNORECASE)
_NO_SCORE = re.compile(
    r"best|\bhi\b|high|top|max|min|record|last|prev|time|fps|li[fv]e|level|health|width|height|size|text|[a-z_][XY]$",
    re.IGNORECASE,
)
_FLAG = re.compile(
    r"(?:is_?|has_?)?(?:game_?|player_?)?(over|dead|died|crashed|lost|ended|alive|playing)", re.IGNORECASE
)
_END_NAME = re.compile(r"game.?over|^(over|dead|died|lost|lose|end|ended|crashed)$", re.IGNORECASE)
_END_TEXT = re.compile(
    r"game ?over|you (?:lose|lost|died|are dead|crashed)|(?:try|play) again|time'?s up", re.IGNORECASE
)
_LABELLED = re.compile(r"([^\W\d_][^\W\d]*(?: [^\W\d]+)?)\W{0,3}?\s*(\d[\d,]*(?:\.\d+)?)")
_BARE = re.compile(r"\W*(\d[\d,]*(?:\.\d+)?)\s?([^\W\d]*)\W*")
_NO_END = "No end was seen, so every episode runs its full time. Give --over EXPRESSION, or --over-text WORDS."
_TURNED = "A variable of the page, which turned in random play."

Series = list[list[Any]]
"""A value at each view of each rollout, or None where there was none."""


def watch_play(probe: Probe, actions: Sequence[Input]) -> list[ProbeRollout]:
    """Random and idle play, and a longer one if those show no end. The probe must watch variables."""

    def watch(inputs_by_seed: dict[int, list[Input]]) -> list[ProbeRollout]:
        experiments = (Experiment(inputs, seed, timeout_s=_TIMEOUT_S) for seed, inputs in inputs_by_seed.items())
        return [rollout for rollout in probe.attempt(*experiments) if rollout.views[1:]]

    plays = {seed: random_inputs(actions, _TICKS, seed, hold) for seed, hold in ((1, 1), (2, 4))}
    rollouts = watch(plays | {3: idle(_TICKS // 2)})
    if actions[1:] and find_score_and_end(rollouts)[1].doubt:
        rollouts += watch({4: random_inputs(actions[1:], _LONGER_TICKS, 4, hold=7)})
    return rollouts


def text_score(label: str) -> str:
    return f"ibgamer.number({json.dumps(label, ensure_ascii=False)})"


def text_shown(words: str) -> str:
    return f"ibgamer.shows({json.dumps(words, ensure_ascii=False)})"


def find_score_and_end(rollouts: Sequence[ProbeRollout]) -> tuple[Guess, Guess]:
    over = next(_endings(rollouts), Guess(None, "", _NO_END))
    ranked = sorted(_scores(rollouts), key=lambda each: -each[0])
    if not ranked:
        lack = "No score was found. Give --score EXPRESSION, or --score-text LABEL if it is on the screen."
        if not over.doubt:
            return Guess("performance.now() / 1000", "The seconds survived.", f"{lack} Until then, time counts."), over
        return Guess(None, "", f"{lack} `play` and `train` need one."), over
    merit, source, what, series = ranked[0]
    rose = "It rose in random play." if _rises(series) else ""
    doubt = "" if rose else "It never rose in random play, so check that it is the score."
    if rose and merit <= 2:
        doubt = "It rose in random play, but nothing calls it the score. Check that it is what you want more of."
    runs = map(_known, series)
    if any(before and after == run[0] for run in runs for before, after in pairwise(run) if after < before):
        again = Guess(f"{source} < ibgamer.peak({source})", "The score falls back when the game starts again.")
        over = again if over.doubt else over
        source = f"ibgamer.peak({source})"
    elif "??" in source and any(None in run[1:] for run in series):
        source = f"ibgamer.peak({source})"  # The variable goes away, and its last value is the score.
    return Guess(source, f"{what} {rose}".strip(), doubt), over


def _known(run: Sequence[Any]) -> list[Any]:
    return [value for value in run if value is not None]


def _rises(series: Series) -> bool:
    changes = [after - before for run in map(_known, series) for before, after in pairwise(run) if after != before]
    ups = sum(change > 0 for change in changes)
    return ups > 0 and ups >= len(changes) / 2 and len(changes) - ups <= 10 * len(series)


def _gather(rollouts: Sequence[ProbeRollout], readings: Any) -> dict[str, Series]:
    tables = [[dict(readings(view)) for view in rollout.views] for rollout in rollouts]
    keys = dict.fromkeys(key for table in tables for row in table for key in row)
    return {key: [[row.get(key) for row in table] for table in tables] for key in keys}


def _variables(rollouts: Sequence[ProbeRollout], kind: Any) -> dict[str, Series]:
    found = _gather(rollouts, lambda view: view.variables.items())
    return {path: each for path, each in found.items() if all(type(it) in kind for run in each for it in _known(run))}


def _source(path: str, series: Series, absent: str) -> str:
    """An expression for the variable, safe where part of its path was missing. The first view has no variables."""
    root, *rest = path.split(".")
    if any(run[1] is None for run in series):
        return f'((typeof {root} === "undefined" ? null : {"?.".join([root, *rest])}) ?? {absent})'
    if len(rest) < 2 and all(None not in run[1:] for run in series):
        return path
    return f"({'?.'.join([root, *rest])} ?? {absent})"


def _numbers(view: PageView) -> Iterator[tuple[str, float]]:
    """Each number on the screen, by the argument that `ibgamer.number` would find it with."""
    for text, at, selector in view.texts:
        bare = _BARE.fullmatch(text)
        for label, digits in _LABELLED.findall(text) if len(text) < 60 else ():
            yield json.dumps(label, ensure_ascii=False), float(digits.replace(",", ""))
        if bare:
            if selector:
                where = f"{{in: {json.dumps(selector, ensure_ascii=False)}}}"
            else:
                where = f"{{near: {[round(round(part * 20) / 20, 2) for part in clamped(at)]}}}"
            unit = json.dumps(bare[2], ensure_ascii=False)
            yield unit if len(bare[2]) > 2 else where, float(bare[1].replace(",", ""))


def _scores(rollouts: Sequence[ProbeRollout]) -> Iterator[tuple[float, str, str, Series]]:
    """Each candidate's merit, expression, description and values."""
    on_screen = _gather(rollouts, _numbers)
    for path, series in _variables(rollouts, (int, float)).items():
        name = path.rpartition(".")[2]
        is_plain = name.lower().strip("_") in ("score", "points")
        is_internal = "._" in path.rpartition(".")[0]  # Such as the `distance` of a frame in Phaser.
        if _SCORE.search(name) and not _NO_SCORE.search(name) and (is_plain or (_rises(series) and not is_internal)):
            # A score that random play never earns is still likelier than a distance that it does.
            is_named = is_plain or "score" in name.lower()
            merit = (4 * _rises(series) + 2 * is_plain + 1 if is_named else 2) - path.count(".") / 10
            yield merit, _source(path, series, "0"), "A variable of the page.", series
    for where, series in on_screen.items():
        steady = sum(len(_known(run)) for run in series) > sum(map(len, series)) / 5
        named = bool(_SCORE.search(where))
        from_nothing = all(run[0] <= 1 for run in map(_known, series) if run)
        if steady and not _NO_SCORE.search(where) and (named or from_nothing):
            merit = 4 * _rises(series) + 2 * named + from_nothing / 2
            if merit > 1 or all(run[0] == 0 for run in map(_known, series) if run):
                yield merit, f"ibgamer.number({where})", "A number on the screen.", series


def _turns(series: Series) -> bool:
    """Whether it is false as each play begins, and becomes true in one."""
    return not any(any(run[:3]) for run in series) and any(map(any, series))


def _endings(rollouts: Sequence[ProbeRollout]) -> Iterator[Guess]:
    """Each guess at `over`, the likeliest first."""
    unturned = []
    for path, series in _variables(rollouts, (bool,)).items():
        flag = _FLAG.fullmatch(path.rpartition(".")[2])
        alive = bool(flag and flag[1].lower() in ("alive", "playing"))
        # Every sprite of an engine is `alive`, and so is every enemy `dead`.
        is_hero = re.search(r"(^|\.|game)(player|hero|bird|ship|game)[^.]*\.?\w+$", path, re.IGNORECASE)
        if not flag or not (is_hero or "." not in path or flag[1].lower() in ("over", "crashed")):
            continue
        source = f"!{_source(path, series, 'true')}" if alive else _source(path, series, "false")
        ended = [[value is not None and value != alive for value in run] for run in series]
        if _turns(ended):
            yield Guess(source, _TURNED)
        elif not alive and not any(map(any, ended)):
            unturned.append(Guess(source, "", "No game ended in random play, so check that this is its end."))
    for path, series in _variables(rollouts, (str,)).items():
        for value in sorted({value for run in series for value in _known(run) if _END_NAME.search(value)}):
            if _turns([[each == value for each in run] for run in series]):
                yield Guess(f"{_source(path, series, 'null')} === {json.dumps(value)}", _TURNED)
    for source, series in _gather(rollouts, _end_signs).items():
        if _turns(series):
            yield Guess(source, "It came up in random play.")
    scenes = {tuple(rollout.views[0].scenes) for rollout in rollouts}
    for scene in scenes.pop() if len(scenes) == 1 else ():
        if _turns([[scene not in view.scenes for view in rollout.views] for rollout in rollouts]):
            yield Guess(f"!ibgamer.scenes().includes({json.dumps(scene)})", "The game left this scene in random play.")
    if _turns([[view.restarted for view in rollout.views] for rollout in rollouts]):
        yield Guess("ibgamer.restarted()", "The scene was built anew in random play. A new level would count as well.")
    yield from unturned


def _end_signs(view: PageView) -> Iterator[tuple[str, bool]]:
    for text, *_ in view.texts:
        if words := _END_TEXT.search(text):
            yield text_shown(words[0]), True
    for name, _ in view.sprites:
        if element := re.match(r"#(\S*(?:game.?over|replay|retry|restart)\S*)", name, re.IGNORECASE):
            shown = "checkVisibility({opacityProperty: true, visibilityProperty: true})"
            yield f"!!document.getElementById({json.dumps(element[1])})?.{shown}", True
        elif view.perception != "dom" and re.search("game.?over", name, re.IGNORECASE):
            yield f"ibgamer.sprites().includes({json.dumps(name)})", True
