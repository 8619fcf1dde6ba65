"""The training loop."""

import math
import statistics
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ibgamer import settings
from ibgamer.briefing.writing import check_note
from ibgamer.errors import InputError
from ibgamer.library.game import Game
from ibgamer.library.history import Version
from ibgamer.llm import Client, connect
from ibgamer.runtime import Lag, Pool, make_plan
from ibgamer.runtime.seeds import REPORTING
from ibgamer.training.coders import SEARCH, ModelCoder, OutOfTokensError, SearchCoder
from ibgamer.training.evaluator import Evaluator, OutOfTimeError
from ibgamer.training.report import write_report
from ibgamer.training.rounds import Rounds
from ibgamer.training.runs import Round, Run, Training, open_run
from ibgamer.training.submitting import check_minutes, parent_of
from ibgamer.training.tuning import tunable

SEARCH_MINUTES = 3
MODEL_ITERATIONS = 5
MAX_ITERATIONS = 1000
REPORTED_SEEDS = 32

# Of the time allowed: rounds end by the first share, and the closing measurement by the second.
_ROUNDS_SHARE, _CLOSING_SHARE = 0.85, 0.93
_LEAST_ROUND_SHARE = 0.2
_CLOSING_BATCH = 4
_FRUITLESS_SEARCHES = 4


class Stop(Exception):
    """Raise this from `on_progress` to end a run as Ctrl-C would."""


@dataclass(frozen=True)
class Progress:
    stage: str
    round: int
    seconds_left: float | None
    tokens: int


@dataclass(frozen=True)
class Trained:
    """`before` and `after` are the first parent's and the last kept version's means on `seeds` reporting seeds.

    With no first parent, `before` is random play's. An interrupted run measures neither.
    """

    kept: tuple[int, ...]
    active: int | None
    before: float | None
    after: float | None
    seeds: int
    rounds: tuple[Round, ...]
    tokens: int
    ended: str
    interrupted: bool
    remarks: tuple[str, ...]
    report: Path

    def to_json(self) -> dict[str, Any]:
        candidates = [
            each.model_dump(mode="json", include={"number", "why", "repair", "verdict"}) for each in self.rounds
        ]
        document = {name: value for name, value in vars(self).items() if name != "rounds"}
        return document | {"report": str(self.report), "candidates": candidates}


def settle(game: Game, training: Training) -> Training:
    """`training` with its defaults filled in, or an InputError if it cannot work."""
    searching, parent = training.coder.lower() == SEARCH, parent_of(game, training.start)
    check_minutes(training.minutes)
    if training.iterations is not None and not 1 <= training.iterations <= MAX_ITERATIONS:
        raise InputError(f"--iterations must be from 1 to {MAX_ITERATIONS:,}, not {training.iterations}.")
    check_note(training.note)
    if searching and not (parent and tunable(parent.policy)):
        lack = f"v{parent.number} of {game.id} has no params" if parent else f"{game.id} has no policy"
        raise InputError(
            f"{lack} for the search coder to tune. Have an LLM write one:\n"
            f"ibgamer train {game.reference} --coder anthropic   (or openai, claude, codex)"
        )
    limit = {"minutes": training.minutes or SEARCH_MINUTES} if searching else {}
    limit |= {"iterations": training.iterations or (MAX_ITERATIONS if searching else MODEL_ITERATIONS)}
    return training.model_copy(update=limit | {"start": parent.number if parent else None})


def choose_coder(coder: str | None, model: str | None, effort: str | None) -> dict[str, str | None]:
    """The arguments, and the rest from the settings. A saved model and effort apply only to the saved coder."""
    coder = coder or settings.get("IBGAMER_CODER") or SEARCH
    saved = settings.saved()
    chosen = {"model": model, "effort": effort}
    for name, value in chosen.items():
        setting = settings.get(f"IBGAMER_{name.upper()}")
        foreign = setting == getattr(saved, name) and (saved.coder or coder).lower() != coder.lower()
        chosen[name] = value or (None if foreign else setting)
    return chosen | {"coder": coder}


def client_for(training: Training) -> Client | None:
    if training.coder.lower() == SEARCH:
        return None
    return connect(training.coder, training.model, training.effort, training.base_url)


def train(
    pool: Pool,
    game: Game,
    training: Training,
    on_progress: Callable[[Progress], None] | None = None,
    on_round: Callable[[Round], None] | None = None,
) -> Trained:
    training = settle(game, training)
    client = client_for(training)
    make_plan(game, "random", seconds=training.seconds, lag=Lag.parse(training.lag))
    with open_run(game, training) as run:
        return carry_on(pool, game, run, client, on_progress, on_round)


def carry_on(
    pool: Pool,
    game: Game,
    run: Run,
    client: Client | None,
    on_progress: Callable[[Progress], None] | None = None,
    on_round: Callable[[Round], None] | None = None,
) -> Trained:
    """Play the rounds that are left of a run."""
    training, began, in_flight = run.training, time.monotonic(), 0
    allowed = training.minutes * 60 if training.minutes else math.inf

    def tell(stage: str) -> None:
        left = max(0, began + allowed - time.monotonic()) if training.minutes else None
        if on_progress:
            on_progress(Progress(stage, len(run.rounds) + 1, left, run.tokens + in_flight))

    def count(tokens: int) -> None:
        nonlocal in_flight
        in_flight = tokens
        if tokens:
            evaluator.progress()

    evaluator = Evaluator(pool, make_plan(game, "random", seconds=training.seconds, lag=Lag.parse(training.lag)), tell)
    evaluator.deadline = began + allowed * _ROUNDS_SHARE
    first = parent_of(game, training.start) if training.start else None
    rounds = Rounds(evaluator, run, ModelCoder(client, evaluator, run, count) if client else SearchCoder(), first)
    before, after, interrupted = list[float](), list[float](), False
    try:
        ended = _play_rounds(evaluator, run, rounds, on_round)
        remarks = evaluator.remarks()
        before, after = _measure(evaluator, first, rounds.champion, began + allowed * _CLOSING_SHARE)
    except (KeyboardInterrupt, Stop):
        ended, interrupted, remarks = "Stopped.", True, evaluator.remarks()
    finally:
        report = write_report(game, run)
    return Trained(
        kept=tuple(each.verdict.version for each in run.rounds if each.verdict.version),
        active=game.history.active(),
        before=statistics.fmean(before) if before else None,
        after=statistics.fmean(after) if after else None,
        seeds=len(before),
        rounds=tuple(run.rounds),
        tokens=run.tokens,
        ended=ended,
        interrupted=interrupted,
        remarks=tuple(remarks),
        report=report,
    )


def _play_rounds(evaluator: Evaluator, run: Run, rounds: Rounds, on_round: Callable[[Round], None] | None) -> str:
    """Gives the reason for ending."""
    least_seconds = min(evaluator.seconds_left * _LEAST_ROUND_SHARE, 60) if run.training.minutes else 0
    searched = len(run.rounds)
    while rounds.needs_repair or sum(not each.repair for each in run.rounds) < (run.training.iterations or 0):
        recent = run.rounds[searched:][-_FRUITLESS_SEARCHES:] if run.training.coder.lower() == SEARCH else []
        if len(recent) == _FRUITLESS_SEARCHES and not any(each.verdict.kept for each in recent):
            return f"{_FRUITLESS_SEARCHES} searches in a row found nothing."
        if evaluator.seconds_left < least_seconds:
            return "The time is used up."
        try:
            played = rounds.play_next()
        except OutOfTimeError:
            return "The time is used up."
        except OutOfTokensError as error:
            return str(error)
        run.keep_round(played)
        write_report(evaluator.game, run)
        if on_round:
            on_round(played)
    return "The iterations are done."


def _measure(
    evaluator: Evaluator, first: Version | None, last: Version | None, deadline: float
) -> tuple[list[float], list[float]]:
    """Both on the same reporting seeds, at the usual episode length, for as long as there is time."""
    evaluator.plan, evaluator.deadline = replace(evaluator.plan, seconds=evaluator.usual_seconds), math.inf
    before, after = list[float](), list[float]()
    with suppress(OutOfTimeError):
        evaluator.progress("measuring before and after")
        for start in range(0, REPORTED_SEEDS, _CLOSING_BATCH):
            seeds = REPORTING[start : start + _CLOSING_BATCH]
            old = evaluator.play(first.policy if first else None, seeds)
            new = evaluator.play(last.policy, seeds) if last and last != first else old
            before += [episode.score for episode in old]
            after += [episode.score for episode in new]
            evaluator.deadline = deadline
    return before, after
