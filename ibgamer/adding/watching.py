"""Watches a game being played at random, for as long as it takes to be sure of its score and its end."""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from ibgamer.adding.draft import Candidate, Guess
from ibgamer.adding.end_signs import FLAG
from ibgamer.adding.ending import End, EndSearch
from ibgamer.adding.limit import EXPERIMENTS, MORE_TIME, Limit
from ibgamer.adding.readings import variables_of
from ibgamer.adding.scoring import Score, guess_score, rank_scores
from ibgamer.errors import OutOfTimeError
from ibgamer.survey import words
from ibgamer.survey.experiments import Experiment, Input, idle, random_inputs
from ibgamer.survey.probe import TICK_MS, Probe, ProbeRollout
from ibgamer.survey.screens import Screen

# For each round: how many ticks a play has, and for how many ticks each of its plays keeps an action. 0 is no input.
_ROUNDS = ((150, (0, 2, 6, 3)), (400, (12, 1, 0)), (900, (4, 20)), (1800, (0, 7)))
_ENOUGH_ENDS = 2
_LEAST_SECONDS = 5
# Of the time that is left. The rest is for loading, and for the experiments that confirm an end.
_PLAYING_SHARE = 0.6
_LATE = Guess(None, "", f"The time ran out before any play was watched. {MORE_TIME}")


@dataclass(frozen=True)
class Watched:
    """The guesses at `score` and `over`. It `shows_a_game` if something was scored or lost.

    `play` is the shortest one that ended, cut at its end, if it `has_end`, and otherwise a random one. With no input,
    the game lasted `idle_ticks`, if it ended.
    """

    score: Guess = _LATE
    over: Guess = _LATE
    shows_a_game: bool = False
    play: Experiment | None = None
    has_end: bool = False
    has_bitmap_text: bool = False
    idle_ticks: int | None = None


def watch_play(
    probe: Probe,
    actions: Sequence[Input],
    menu: Screen | None,
    limit: Limit,
    on_progress: Callable[[str], None],
) -> Watched:
    """The probe must watch variables. `menu` is the screen before play."""
    steering = [each for each in actions if _only_steers(each)]
    search, rollouts = EndSearch(probe, steering or [each for each in actions if each], menu), list[ProbeRollout]()
    watched = Watched()
    for experiments in _rounds(actions, steering):
        seconds = sum(len(each.views) for each in rollouts) * TICK_MS // 1000
        on_progress(f"Watching random play for a score and an end: {seconds} s so far")
        count, turns = len(rollouts), math.ceil(len(experiments) / probe.pool.options.workers)
        timeout_s = _PLAYING_SHARE * limit.seconds_until(EXPERIMENTS) / turns
        with contextlib.suppress(OutOfTimeError):
            timed = (replace(each, timeout_s=timeout_s) for each in experiments)
            for rollout in probe.attempt(*timed):
                rollouts += [rollout] if len(rollout.views) > 3 else []
        if len(rollouts) == count:
            break
        watched, ends = _judge(search, rollouts)
        if limit.seconds_until(EXPERIMENTS) < _LEAST_SECONDS or not (
            watched.score.doubt or watched.over.doubt or ends < _ENOUGH_ENDS
        ):
            break
    return watched


def _only_steers(action: Input) -> bool:
    """Whether it is unlikely to start the game again."""
    keys = [*action.get("hold", ()), *action.get("press", ())]
    return bool(action) and not {"click", "pointer", "drag"} & action.keys() and not {"Space", "Enter"} & {*keys}


def _rounds(actions: Sequence[Input], steering: Sequence[Input]) -> Iterator[list[Experiment]]:
    """One play in four leaves out the inputs that would skip an end screen."""
    seed = 0
    for ticks, holds in _ROUNDS:
        experiments = []
        for hold in holds:
            seed += 1
            choices = [{}, *steering] if steering and seed % 4 == 3 else actions
            inputs = random_inputs(choices, ticks, seed, hold) if hold else idle(ticks)
            experiments.append(Experiment(inputs, seed))
        yield experiments


def _judge(search: EndSearch, rollouts: Sequence[ProbeRollout]) -> tuple[Watched, int]:
    """The guesses, and how many of the plays ended."""
    variables = variables_of(rollouts, lambda name: words.SCORE.search(name) or FLAG.fullmatch(name))
    unended = (None,) * len(rollouts)
    ranked = rank_scores(rollouts, variables, unended)
    falls = ranked[0].series.falls if ranked and ranked[0].series.only_rises else unended
    end = search.find(rollouts, variables, falls)
    if end.guess.doubt and any(falls) and ranked[0].merit > 6 and sum(map(bool, falls)) > sum(map(bool, end.ticks)):
        end = _by_restart(ranked[0], end)
    ranked = rank_scores(rollouts, variables, end.ticks) if any(end.ticks) else ranked
    score = guess_score(ranked, end.ticks)
    ended = [(tick, each.experiment) for tick, each in zip(end.ticks, rollouts, strict=True) if tick]
    tick, shown = min(ended, key=lambda it: it[0], default=(60, rollouts[min(1, len(rollouts) - 1)].experiment))
    play = Experiment(shown.inputs[:tick], shown.seed)
    spelled = any(each.has_bitmap_text for each in rollouts)
    rose = bool(ranked and ranked[0].series.rises and (ranked[0].is_shown or not ranked[0].series.is_clock))
    return Watched(score, end.guess, rose or bool(ended), play, bool(ended), spelled, end.ticks[0]), len(ended)


def _by_restart(score: Score, end: End) -> End:
    source = f"{score.source} < ibgamer.peak({score.source})"
    reason = "The score falls back when the game starts again."
    doubt = "It misses a game that ends with no score. Give --over EXPRESSION, or --over-text WORDS."
    candidates = (Candidate(source, reason), *end.guess.candidates)
    return End(Guess(source, reason, doubt, candidates), score.series.falls)
