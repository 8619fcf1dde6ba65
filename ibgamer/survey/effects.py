"""What each action does: at a moment of play it is tapped and held, and compared with the idle action."""

from dataclasses import dataclass, replace

import numpy as np

from ibgamer.library.game import Read
from ibgamer.policy import Decision
from ibgamer.runtime import Job, Raw, Trace
from ibgamer.survey.experiments import Runner
from ibgamer.survey.mechanics.experience import Recording
from ibgamer.survey.mechanics.understanding import Understanding

MAX_ACTIONS = 12
# In fractions of the game's screen, which may be a small part of the viewport.
_AIM = (0.25, 0.75)
_SPAN_MS = 1000
_SPAN_TICKS = range(6, 41)
# When each try would best begin. A later one costs more to replay, and is less likely to fall in a countdown.
_TRIES_MS = (1500, 4000, 2500)
_CALM_TICKS = 12
_ANSWER_TICKS = 6


@dataclass(frozen=True)
class Outcome:
    """What was there at each decision from a moment on, and how the game `ended`, if so. Only a `read` has `raws`."""

    seen: Recording
    raws: list[Raw]
    ended: str | None

    def differs_from(self, other: "Outcome") -> bool:
        ours, theirs = ((it.raws, it.ended, it.seen.looks, it.seen.cameras) for it in (self, other))
        return ours != theirs or not np.array_equal(self.seen.objects, other.seen.objects)


@dataclass(frozen=True)
class ActionTries:
    """Some actions tried from one moment, by name. The `baseline` is the idle action."""

    start_ms: float
    baseline: Outcome
    tapped: dict[str, Outcome]
    held: dict[str, Outcome]


def try_actions(runner: Runner, known: Understanding, jobs: list[Job]) -> list[ActionTries]:
    """Each action, with no lag. What did nothing is tried again elsewhere. `jobs` replay the episodes of `known`."""
    span = min(max(runner.ticks(_SPAN_MS), _SPAN_TICKS[0]), _SPAN_TICKS[-1])
    actions = runner.plan.game.definition.actions
    names, found, aim = list(actions)[1:MAX_ACTIONS], [], tried_aim(known)

    def play(trial: tuple[Job, int, str | None, int]) -> Outcome:
        job, start, name, ticks = trial
        decision = Decision(list(actions).index(name), at=aim if actions[name].aim else None) if name else Decision(0)
        forced = {**job.forced, **{start + at: decision if at < ticks else Decision(0) for at in range(span)}}
        trace = Trace(every=1, last=span, raws=isinstance(runner.plan.game.definition.perception, Read))
        session = runner.pool.session(replace(job, forced=forced, trace=trace))
        ended, episode = session.run(start + span).ended, session.result()
        # A page that does not replay exactly may have ended sooner.
        steps = tuple(step for step in episode.steps if step.timestep.index >= start) or episode.steps[-1:]
        raws = [step.timestep.raw for step in steps if step.timestep.raw]
        return Outcome(Recording.of(replace(episode, steps=steps), is_random=False), raws, ended)

    for episode, start in _moments(known):
        trials = [(None, 0), *((name, ticks) for ticks in (1, span) for name in names)]
        baseline, *outcomes = runner.map("trying each action", play, [(jobs[episode], start, *it) for it in trials])
        tapped, held = dict(zip(names, outcomes, strict=False)), dict(zip(names, outcomes[len(names) :], strict=True))
        found.append(ActionTries(start * known.tick_ms, baseline, tapped, held))
        if not (names := [name for name in names if not held[name].differs_from(baseline)]):
            break
    return found


def tried_aim(known: Understanding) -> tuple[float, float]:
    """Where an action that aims is tried, in fractions of the viewport."""
    left, top, width, height = known.screen
    return round(left + width * _AIM[0], 3), round(top + height * _AIM[1], 3)


def _moments(known: Understanding) -> list[tuple[int, int]]:
    """Episodes of random play and a decision in each, where the game is in play: not about to begin, and not lost."""
    seen = known.seen
    index, left = seen.index, seen.ends[seen.episode] - np.arange(seen.ticks)
    # Many games wait for a first input.
    last_input = np.maximum.accumulate(np.where(seen.action > 0, np.arange(seen.ticks), -1))
    signs = [seen.is_random, left >= 2, seen.later(last_input.astype(float), -1) >= np.arange(seen.ticks) - index]
    if avatar := known.avatar:
        path = avatar.path
        moves = (np.abs(path.next_vx) + np.abs(path.next_vy) + np.abs(path.turns) > 0).astype(float)
        around = [np.nan_to_num(seen.later(moves, ticks)) for ticks in range(-_ANSWER_TICKS, _ANSWER_TICKS)]
        signs += [path.in_play, np.any(around, axis=0), path.before_loss(_CALM_TICKS) < 0, avatar.motion.stands]
    usable = np.ones(seen.ticks, bool)
    for sign in [*signs, left >= _CALM_TICKS, left >= 3 * _CALM_TICKS]:
        usable = usable & sign if (usable & sign).any() else usable
    moments: list[tuple[int, int]] = []
    for ms in _TRIES_MS:
        costs = np.abs(index * known.tick_ms - ms) + ms * np.isin(seen.episode, [episode for episode, _ in moments])
        tick = np.where(usable, costs, np.inf).argmin()
        moments.append((int(seen.episode[tick]), int(index[tick])))
    return list(dict.fromkeys(moments))
