"""The training loop."""

import math
import random
import statistics
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from ibgamer.errors import PolicyError
from ibgamer.library.game import Game
from ibgamer.llm.budget import OutOfTokensError
from ibgamer.runtime import Pool
from ibgamer.runtime.seeds import REPORTING
from ibgamer.training.budget import Budget, OutOfBudgetError
from ibgamer.training.coders import choose_coder, make_coder, uses_llm
from ibgamer.training.coders.coder import Coder, RoundInProgress
from ibgamer.training.discovery import NothingFoundError
from ibgamer.training.evaluator import PRACTICE, Evaluator
from ibgamer.training.gate import Verdict, broken, gate
from ibgamer.training.options import MAX_ITERATIONS, MINUTES_TO_LEARN, MINUTES_WITHOUT_LLM, TrainingOptions, parent_of
from ibgamer.training.report import write_report
from ibgamer.training.runs import Round, TrainingRun, open_run
from ibgamer.training.sweeping import Plateau, PlateauError
from ibgamer.training.tuning import NARROW, WIDE, tune

REPORTED_SEEDS = 32

_LLM_ITERATIONS = 5
_PATIENCE = 4
_FEW_SEEDS = PRACTICE[:6]
# Fractions of the budget: rounds end by the first, and the closing measurement by the second.
_ROUNDS_SHARE, _CLOSING_SHARE = 0.85, 0.93
_LEAST_ROUND_SHARE = 0.17
_CLOSING_BATCH = 4
_STOPPED = "Stopped."

# Takes the run, whose `discovery` has changed, and the facts that are new.
OnDiscovery = Callable[[TrainingRun, Sequence[str]], None]


@dataclass(frozen=True)
class TrainingProgress:
    """Where a run stands. `done` is the fraction of its budget, or else of its iterations."""

    stage: str
    round: int
    tokens: int
    done: float
    seconds_left: float | None


@dataclass(frozen=True)
class Trained:
    """The result of a training run: the versions that it `kept`, and why it `ended`.

    `before` and `after` are the first parent's and the last kept version's means on `seeds` reporting seeds.
    `before_is` names that parent, as "v2". With none it is "blind play", which `blind_player` describes.
    An interrupted run measures neither.
    `plateau` is the evidence, if the run ended early since tuning showed no promise.
    """

    game: str
    kept: tuple[int, ...]
    active: int | None
    before: float | None
    after: float | None
    before_is: str
    blind_player: str | None
    seeds: int
    rounds: tuple[Round, ...]
    tokens: int
    ended: str
    interrupted: bool
    remarks: tuple[str, ...]
    report: Path
    options: TrainingOptions
    plateau: Plateau | None = None

    def to_json(self) -> dict[str, Any]:
        candidates = [
            each.model_dump(mode="json", include={"number", "why", "repair", "verdict"}) for each in self.rounds
        ]
        document = {name: value for name, value in vars(self).items() if name not in ("rounds", "options")}
        plateau = asdict(self.plateau) if self.plateau else None
        return document | {"report": str(self.report), "candidates": candidates, "plateau": plateau}


def train(
    pool: Pool,
    game: Game,
    options: TrainingOptions,
    *,
    resume: bool = False,
    on_start: Callable[[TrainingRun, Coder], None] = lambda _, __: None,
    on_progress: Callable[[TrainingProgress], None] = lambda _: None,
    on_round: Callable[[TrainingRun], None] = lambda _: None,
    on_discovery: OnDiscovery = lambda _, __: None,
) -> Trained:
    """Improve a game's policy, one candidate a round, until a limit is reached. `resume` continues the last run.

    `on_progress` may raise KeyboardInterrupt, which ends the run as Ctrl-C does: what was kept stays.
    """
    with open_run(game, options if resume else with_defaults(game, options), resume) as run:
        coder = make_coder(game, run.options)
        pool.ensure_browser()
        budget = Budget(run.options.minutes, run.options.episodes, usable=_ROUNDS_SHARE)
        plan = run.options.plan(game)
        evaluator = Evaluator(pool, plan, lambda stage: on_progress(_progress(run, budget, stage)), budget)
        run.on_discovery = partial(_show_discovery, run, on_discovery)
        on_start(run, coder)
        plateau, ended = None, None
        try:
            while not (ended := _reason_to_end(run, budget)):
                _play_round(run, coder, evaluator)
                write_report(run)
                on_round(run)
        except OutOfBudgetError as error:
            ended = _before_the_model(run, budget) or _before_a_candidate(run, evaluator) or str(error)
        except OutOfTokensError as error:
            ended = f"{error} Raise --max-tokens."
        except NothingFoundError as error:
            ended = str(error)
        except PlateauError as error:
            ended, plateau = error.plateau.describe(f"v{run.options.start}"), error.plateau
        except KeyboardInterrupt:
            ended = _STOPPED
        finally:
            run.restore_discovery(run.best_round)
            report = write_report(run, ended or "")
        return replace(_measure(run, evaluator, ended, report), plateau=plateau)


def _play_round(run: TrainingRun, coder: Coder, evaluator: Evaluator) -> None:
    """Have one candidate written, tune it, gate it, and record the verdict."""
    number, best, candidate = len(run.rounds) + 1, run.best, None
    rng = random.Random(f"{run.options.seed} {number}")
    current = RoundInProgress(run, evaluator, number, rng, base=run.best_round)

    if run.options.learns:
        evaluator.fit_episodes_to_budget()
        # Until a version is kept, there is nothing to measure at the end.
        evaluator.budget.usable = _ROUNDS_SHARE if best else _CLOSING_SHARE
    evaluator.adjust_episodes(best.policy if best else None, _FEW_SEEDS if run.options.learns else PRACTICE)
    coder.gather_evidence(current)
    try:
        if not (candidate := run.tuned(number)):
            candidate = coder.propose(current)
            candidate = tune(evaluator, candidate, rng, *_tuning_effort(run, evaluator.budget))
            run.save_tuned(number, candidate)
        verdict = gate(evaluator, candidate, best, run.challengers)
    except PolicyError as error:
        verdict = broken(error)
    except OutOfBudgetError:
        if not candidate:
            raise  # With no candidate, there is no round to record.
        verdict = Verdict("inconclusive", f"{evaluator.budget.end_message} before the gate.")

    run.record(current.base, current.repair, candidate, verdict)


def with_defaults(game: Game, options: TrainingOptions) -> TrainingOptions:
    """`options` with the coder, the first parent and the limits filled in. Raises an InputError if they cannot work."""
    options.check()
    options.plan(game)
    coder = options.coder if "coder" in options.model_fields_set else None
    parent = parent_of(game, options.start)
    options = options.model_copy(update=choose_coder(coder, options.model, options.effort, has_parent=bool(parent)))
    llm = uses_llm(options)
    minutes = MINUTES_TO_LEARN if options.learns else MINUTES_WITHOUT_LLM
    defaults = {
        "start": parent.number if parent else options.start,
        "minutes": options.minutes or (None if llm or options.episodes else minutes),
        "iterations": options.iterations or (_LLM_ITERATIONS if llm else MAX_ITERATIONS),
    }
    options = options.model_copy(update=defaults)
    make_coder(game, options)
    return options


def _show_discovery(run: TrainingRun, on_discovery: OnDiscovery, new_facts: Sequence[str]) -> None:
    write_report(run)
    on_discovery(run, new_facts)


def _progress(run: TrainingRun, budget: Budget, stage: str) -> TrainingProgress:
    done = budget.spent / budget.total if budget.total < math.inf else run.iterations / (run.options.iterations or 1)
    seconds_left = max(0, budget.total - budget.spent) if run.options.minutes else None
    tokens = run.tokens.spent.total + run.tokens_in_flight
    return TrainingProgress(stage, len(run.rounds) + 1, tokens, done, seconds_left)


def _reason_to_end(run: TrainingRun, budget: Budget) -> str | None:
    llm = uses_llm(run.options)
    if run.iterations >= (run.options.iterations or 0) and not (llm and run.needs_repair):
        return "The iterations are done."
    if not llm and len(run.rounds) - max(run.resumed_after, run.best_round) >= _PATIENCE:
        return f"{_PATIENCE} {'rounds' if run.options.learns else 'searches'} in a row found nothing."
    return f"{budget.end_message}." if budget.left < min(_LEAST_ROUND_SHARE * budget.total, budget.minute) else None


def _before_the_model(run: TrainingRun, budget: Budget) -> str | None:
    """How the budget ended, if that was before the model had a chance."""
    if not uses_llm(run.options) or run.tokens.spent.total:
        return None
    return f"{budget.end_message} before the model {'answered' if run.asked else 'was asked'}."


def _before_a_candidate(run: TrainingRun, evaluator: Evaluator) -> str | None:
    """How the budget ended, if that was before the learner had anything to gate."""
    if run.rounds or not run.options.learns:
        return None
    return f"{evaluator.budget.end_message} before a first candidate, while {evaluator.stage.partition(':')[0]}."


def _tuning_effort(run: TrainingRun, budget: Budget) -> tuple[float, float]:
    """The tuner's allowance and step. With no LLM to wait for it gets more, and looks far and near by turns.

    The learner makes better use of the budget than the tuner, and keeps most of it.
    """
    if uses_llm(run.options):
        return budget.minute, WIDE
    step = NARROW if len(run.rounds) % 2 else WIDE
    if run.options.learns:
        return max(budget.minute / 3, budget.left / 4), step
    return max(2 * budget.minute, budget.left / 3), step


def _measure(run: TrainingRun, evaluator: Evaluator, ended: str, report: Path) -> Trained:
    """Play the first and the best version on the same reporting seeds: one batch, and more while the budget lasts."""
    best = run.best.policy if run.best else None
    before, after, remarks = list[float](), list[float](), tuple(evaluator.remarks())
    evaluator.plan = replace(evaluator.plan, seconds=evaluator.usual_seconds)
    try:
        for start in range(0, 0 if ended == _STOPPED else REPORTED_SEEDS, _CLOSING_BATCH):
            first = run.first.policy if run.first else evaluator.blind_play()
            evaluator.budget.usable = _CLOSING_SHARE if start else math.inf
            evaluator.progress("measuring before and after")
            seeds = REPORTING[start : start + _CLOSING_BATCH]
            old = evaluator.play(first, seeds)
            after += [episode.score for episode in (evaluator.play(best, seeds) if run.best_round else old)]
            before += [episode.score for episode in old]
    except OutOfBudgetError:
        pass
    except KeyboardInterrupt:
        ended, before, after = _STOPPED, [], []
    return Trained(
        game=run.game.id,
        kept=tuple(each.verdict.version for each in run.rounds if each.verdict.version),
        active=run.game.history.active(),
        before=statistics.fmean(before) if before else None,
        after=statistics.fmean(after) if after else None,
        before_is=f"v{run.first.number}" if run.first else "blind play",
        blind_player=evaluator.blind_play().description if before and not run.first else None,
        seeds=len(before),
        rounds=tuple(run.rounds),
        tokens=run.tokens.spent.total,
        ended=ended,
        interrupted=ended == _STOPPED,
        remarks=remarks,
        report=report,
        options=run.options,
    )
