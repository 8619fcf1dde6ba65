"""Training and distilling, as tasks."""

import math
import time
from contextlib import suppress
from typing import Any

from ibgamer import settings
from ibgamer.errors import InputError
from ibgamer.llm import SPECS
from ibgamer.runtime import Lag, make_plan
from ibgamer.training.coders import SEARCH
from ibgamer.training.runs import Round, Run, Training
from ibgamer.training.submitting import check_minutes
from ibgamer.training.training import Progress, Stop, choose_coder, client_for, settle, train
from ibgamer.ui.app_state import AppState, ModelName, library_game, one_of
from ibgamer.ui.tasks import Task

# Stands for the `command:` coder of the user's settings. The page can neither read its program nor name another.
OWN_COMMAND = "command"


def coders(app: AppState) -> dict[str, Any]:
    chosen = choose_coder(None, None, None)
    default = str(chosen["coder"]).partition(":")[0].strip().lower()
    names = [SEARCH, *(spec for spec in SPECS if ":" not in spec), *([OWN_COMMAND] if default == OWN_COMMAND else [])]
    return {"names": names, "coder": default, "model": chosen["model"]}


def start(
    app: AppState,
    game: str,
    coder: str,
    model: ModelName | None = None,
    note: str = "",
    minutes: float | None = None,
    iterations: int | None = None,
    lag: str = "0",
) -> dict[str, Any]:
    found = library_game(game)
    one_of(coder, coders(app)["names"], "coder")
    chosen = choose_coder(None if coder == OWN_COMMAND else coder, model, None)
    limits = {"note": note, "minutes": minutes, "iterations": iterations, "lag": str(Lag.parse(lag))}
    training = settle(found, Training().model_copy(update=chosen | limits))
    client_for(training)

    def work(task: Task) -> None:
        def on_progress(progress: Progress) -> None:
            if task.stopping.is_set():
                raise Stop
            task.show(**vars(progress))

        def on_round(played: Round) -> None:
            task.show(rounds=[*task.view["rounds"], _candidate(played)])

        with task.browsers(app.options) as pool:
            trained = train(pool, found, training, on_progress, on_round)
            task.show(trained={name: value for name, value in vars(trained).items() if name != "rounds"})
            task.show(tokens=trained.tokens)

    view: dict[str, Any] = {"coder": coder, "minutes": training.minutes, "iterations": training.iterations}
    busy = f"{found.id} is already in training. Stop that first."
    return app.tasks.start("train", found.id, work, busy=busy, stage="starting", tokens=0, rounds=[], **view).view


def last_run(app: AppState, game: str) -> list[dict[str, Any]]:
    """The candidates of the latest run in the home, which may be from the command line or from an earlier server."""
    for file in sorted((settings.home() / "runs" / library_game(game).id).glob("*/run.json"), reverse=True):
        with suppress(InputError):
            return [_candidate(played) for played in Run(file.parent).rounds]
    return []


def distill(app: AppState, game: str, version: int, minutes: float | None = None) -> dict[str, Any]:
    plan = make_plan(library_game(game), "rules", version)
    check_minutes(minutes)

    def work(task: Task) -> None:
        from ibgamer.distilling import distilling  # scikit-learn is slow to import.

        allowed = (minutes or distilling.MINUTES) * 60
        ends = time.monotonic() + allowed

        def on_stage(stage: str) -> None:
            task.check()
            left = max(0, math.floor(ends - time.monotonic()))
            task.show(stage=stage, minutes=allowed / 60, seconds_left=left)

        with task.browsers(app.options) as pool:
            task.show(distilled=distilling.distill(pool, plan, minutes, on_stage).to_json())

    busy = f"Laya is already learning {plan.game.id}. Stop that first."
    return app.tasks.start("distil", plan.game.id, work, busy=busy, stage="starting", version=version).view


def _candidate(played: Round) -> dict[str, Any]:
    return played.model_dump(mode="json", include={"number", "repair", "why", "diff", "verdict"})
