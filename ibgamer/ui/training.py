"""Training and distilling, as tasks."""

from contextlib import suppress
from typing import Any

from ibgamer.errors import InputError
from ibgamer.library.runs import training_folders
from ibgamer.llm import SPECS
from ibgamer.runtime import Lag, make_plan
from ibgamer.training.budget import Budget, check_minutes
from ibgamer.training.coders import WITHOUT_LLM, choose_coder
from ibgamer.training.options import TrainingOptions
from ibgamer.training.runs import TrainingRun
from ibgamer.training.training import TrainingProgress, train, with_defaults
from ibgamer.ui.app_state import AppState, ModelName, library_game, one_of
from ibgamer.ui.tasks import Task

# Stands for the `command:` coder of the user's settings. The page can neither read its program nor name another.
OWN_COMMAND = "command"


def coders(app: AppState) -> dict[str, Any]:
    chosen = choose_coder(None, None, None)
    default = str(chosen["coder"]).partition(":")[0].strip().lower()
    own = [OWN_COMMAND] if default == OWN_COMMAND else []
    names = [*WITHOUT_LLM, *(spec for spec in SPECS if ":" not in spec), *own]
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
    limits = {"note": note, "minutes": minutes, "iterations": iterations, "lag": str(Lag.parse(lag))}
    given = TrainingOptions.of(coder=None if coder == OWN_COMMAND else coder, model=model, **limits)
    options = with_defaults(found, given)  # A bad option is refused in the answer, and not in a failed task.

    def work(task: Task) -> None:
        def on_progress(progress: TrainingProgress) -> None:
            if task.stopping.is_set():
                raise KeyboardInterrupt
            task.show(**vars(progress))

        def on_round(run: TrainingRun) -> None:
            task.show(rounds=_candidates(run))

        with task.browsers(app.options) as pool:
            trained = train(pool, found, options, on_progress=on_progress, on_round=on_round)
            task.show(trained=trained.to_json(), tokens=trained.tokens)

    view: dict[str, Any] = {"coder": coder, "minutes": options.minutes, "iterations": options.iterations}
    busy = f"{found.id} is already in training. Stop that first."
    return app.tasks.start("train", found.id, work, busy=busy, stage="starting", tokens=0, rounds=[], **view).view


def last_run(app: AppState, game: str) -> list[dict[str, Any]]:
    """The candidates of the latest run in the home, which may be from the command line or from an earlier server."""
    found = library_game(game)
    for folder in training_folders(found.id):
        with suppress(InputError):
            return _candidates(TrainingRun(found, folder))
    return []


def distill(app: AppState, game: str, version: int, minutes: float | None = None) -> dict[str, Any]:
    plan = make_plan(library_game(game), "rules", version)
    check_minutes(minutes)

    def work(task: Task) -> None:
        from ibgamer.distilling import distilling  # scikit-learn is slow to import.

        budget = Budget(minutes or distilling.MINUTES)

        def on_stage(stage: str) -> None:
            task.check()
            task.show(stage=stage, minutes=budget.total / 60, seconds_left=max(0, int(budget.left)))

        with task.browsers(app.options) as pool:
            task.show(distilled=distilling.distill(pool, plan, minutes, on_stage).to_json())

    busy = f"Laya is already learning {plan.game.id}. Stop that first."
    return app.tasks.start("distil", plan.game.id, work, busy=busy, stage="starting", version=version).view


def _candidates(run: TrainingRun) -> list[dict[str, Any]]:
    return [each.model_dump(mode="json", include={"number", "repair", "why", "diff", "verdict"}) for each in run.rounds]
