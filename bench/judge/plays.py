"""Plays a definition while its expressions and a label's are recorded."""

import contextlib
import json
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bench.judge.controls import action_for, missing_controls
from bench.judge.labels import Label, end_of
from ibgamer.engines import RandomEngine
from ibgamer.errors import InputError
from ibgamer.library.game import Action, Game, Read
from ibgamer.policy import Decision
from ibgamer.runtime import Job, Plan, Pool, Session

FRAMES_A_SECOND = 60
EARLY_FRAMES, LATE_FRAMES = 60, 180
_TICK_MS = 100
_MOST_HELD_TICKS = 8
_TIMEOUT_S = 30
# Decisions between looks at the timeout. `Session.value_of` cuts long lists.
_CHUNK = 20
_RECORDER = 'window[Symbol.for("recorder")]'


@dataclass(frozen=True)
class Play:
    """One episode, in frames. `end` is when the definition ended it, and `left` says that the page did so by leaving.

    A row has a frame, the definition's score and each of the label's, before either end. `failed` names the
    definition's expressions that threw. `timed_out` means that it was cut short in real time.
    """

    playing: bool
    end: int | None
    label_end: int | None
    left: bool
    failed: Sequence[str]
    rows: Sequence[Sequence[Any]]
    timed_out: bool


def play(pool: Pool, game: Game, label: Label, seed: int, seconds: float, idle: bool = False) -> Play:
    """Random play with held choices, or none. It goes on after one end for as long as the other may still come."""
    session = pool.session(_job(game, label, seed, seconds, idle))
    deadline, rows, timed_out = time.monotonic() + _TIMEOUT_S, list[Any](), False
    while True:
        facts, more = session.value_of(f"[{_RECORDER}.facts, {_RECORDER}.rows.slice({len(rows)})]")
        rows += more
        timed_out = time.monotonic() > deadline and facts["end"] is None and facts["labelEnd"] is None
        if session.timestep.ended or timed_out:
            break
        session.run(session.timestep.index + _CHUNK)
    left = session.timestep.ended == "over" and not facts["stopped"] and facts["end"] is None
    end = facts["frame"] if left else facts["end"]
    cut = timed_out and not session.timestep.ended
    return Play(facts["playing"], end, facts["labelEnd"], left, facts["failed"], rows, cut)


def change_together(pool: Pool, game: Game, label: Label, seed: int, index: int) -> bool:
    """Whether adding to the definition's score, or to the label's score of this index, changes the other too."""
    for target in (label.score[index], game.definition.score):
        session = pool.session(_job(game, label, seed, 1, idle=True))
        with contextlib.suppress(InputError):  # Not every expression can be assigned to.
            session.value_of(f"({target}\n) += 7")
            session.run()
            if _both_rose(session, index):
                return True
    return False


def _both_rose(session: Session, index: int) -> bool:
    rows = session.value_of(f"{_RECORDER}.rows")
    pairs = [(rows[0][column], rows[-1][column]) for column in (1, 2 + index)] if rows else [(None, None)]
    return all(first is not None and last is not None and last > first for first, last in pairs)


def _job(game: Game, label: Label, seed: int, seconds: float, idle: bool) -> Job:
    definition = game.definition
    # Controls that the definition lacks are played too, so that its score and its end are judged on their own.
    lacking = map(action_for, missing_controls(label.controls, definition.actions.values()))
    actions = [Action(), *(action for action in definition.actions.values() if action != Action()), *lacking]
    recorder = _recorder(game, label, round(seconds * FRAMES_A_SECOND))
    entries = {
        "actions": {str(index): action for index, action in enumerate(actions)},
        "score": f"{_RECORDER}.onDecision()",
        "over": f"({_RECORDER} ??= {recorder}).onFrame()",
        "won": None,
        # No expression reads the screen through these two, and they are slow.
        "perception": Read(read="0") if definition.perception in ("pixels", "dom") else definition.perception,
    }
    recorded = replace(game, definition=definition.model_copy(update=entries))
    longest = seconds + LATE_FRAMES / FRAMES_A_SECOND + 1
    plan = Plan(recorded, RandomEngine(actions), None, longest, tick=_TICK_MS)
    return Job(
        plan, seed, forced=dict(enumerate(_held_choices(actions[:1] if idle else actions, seed, plan.decisions)))
    )


def _recorder(game: Game, label: Label, frames: int) -> str:
    def function(expression: str | None, otherwise: str) -> str:
        return f"(ibgamer) => ({expression or otherwise}\n)"

    expressions = {
        "score": function(game.definition.score, "0"),
        "end": function(end_of(game.definition), "false"),
        "playing": function(label.playing, "false"),
        "labelScores": f"[{', '.join(function(score, '0') for score in label.score)}]",
        "labelEnd": function(label.over, "false"),
    }
    listed = ", ".join(f"{name}: {source}" for name, source in expressions.items())
    limits = json.dumps({"frames": frames, "early": EARLY_FRAMES, "late": LATE_FRAMES})
    return f"({Path(__file__).with_name('recorder.js').read_text('utf-8')})({{{listed}}}, {limits})"


def _held_choices(actions: Sequence[Action], seed: int, count: int) -> list[Decision]:
    dice, choices = random.Random(seed), list[Decision]()
    while len(choices) < count:
        index = dice.randrange(len(actions))
        at = (dice.random(), dice.random()) if actions[index].aim else None
        choices += [Decision(index, None, at)] * dice.randint(1, _MOST_HELD_TICKS)
    return choices
