"""Training and distilling, as tasks."""

import inspect
from collections.abc import Sequence
from itertools import chain
from typing import Any

from ibgamer.errors import InputError
from ibgamer.library.game import Game
from ibgamer.llm import SPECS
from ibgamer.runtime import Lag, make_plan
from ibgamer.training.budget import Budget, check_minutes
from ibgamer.training.coders import WITHOUT_LLM, choose_coder
from ibgamer.training.options import Start, TrainingOptions
from ibgamer.training.runs import TrainingRun
from ibgamer.training.training import TrainingProgress, train, with_defaults
from ibgamer.ui.app_state import AppState, ModelName, library_game, one_of
from ibgamer.ui.tasks import Task
from ibgamer.ui.training_runs import candidates
from ibgamer.ui.wording import in_page_words

# Stands for the `command:` coder of the user's settings. The page can neither read its program nor name another.
OWN_COMMAND = "command"


def coders(app: AppState, game: str | None = None, parent: Start = None, coder: str | None = None) -> dict[str, Any]:
    """With a `game`, also the `choice`: how `coder` stands for it, or else the usual coder or the first that works."""
    chosen = choose_coder(None, None, None)
    default = _kind(str(chosen["coder"]))
    own = [OWN_COMMAND] if default == OWN_COMMAND else []
    names = [*WITHOUT_LLM, *(spec for spec in SPECS if ":" not in spec), *own]
    listed = {"names": names, "coder": default, "model": chosen["model"]}
    if game is None:
        return listed
    found = library_game(game)
    usual = _readiness(found, None, parent).get("coder", default) if coder is None else one_of(coder, names, "coder")
    # One at a time, since a service's SDK takes a second to import.
    choices = (_choice(found, name, parent) for name in dict.fromkeys([usual, *([] if coder else names)]))
    first = next(choices)
    return listed | {"choice": next((each for each in chain([first], choices) if "problem" not in each), first)}


def _choice(game: Game, name: str, parent: Start) -> dict[str, Any]:
    about = inspect.getdoc(WITHOUT_LLM[name]) if name in WITHOUT_LLM else None
    described = {"coder": name, "uses_llm": name not in WITHOUT_LLM, "about": about and about.partition("\n\n")[0]}
    return described | _readiness(game, None if name == OWN_COMMAND else name, parent)


def _readiness(game: Game, coder: str | None, parent: Start) -> dict[str, Any]:
    """The limits that a run would have, or the problem that would refuse it. Nothing is sent to any model."""
    try:
        options = with_defaults(game, TrainingOptions.of(coder=coder, start=parent))
    except InputError as error:
        return {"problem": in_page_words(str(error))}
    return options.model_dump(include={"minutes", "iterations", "max_tokens"}) | {"coder": _kind(options.coder)}


def _kind(coder: str) -> str:
    return coder.partition(":")[0].strip().lower()


def start(
    app: AppState,
    game: str,
    coder: str,
    model: ModelName | None = None,
    note: str = "",
    minutes: float | None = None,
    iterations: int | None = None,
    lag: str = "0",
    parent: Start = None,
) -> dict[str, Any]:
    found = library_game(game)
    one_of(coder, coders(app)["names"], "coder")
    limits = {"note": note, "minutes": minutes, "iterations": iterations, "lag": str(Lag.parse(lag))}
    given = TrainingOptions.of(coder=None if coder == OWN_COMMAND else coder, model=model, start=parent, **limits)
    options = with_defaults(found, given)  # A bad option is refused in the answer, and not in a failed task.

    def work(task: Task) -> None:
        def on_progress(progress: TrainingProgress) -> None:
            if task.stopping.is_set():
                raise KeyboardInterrupt
            task.show(**vars(progress))

        def on_round(run: TrainingRun) -> None:
            task.show(rounds=candidates(run), run=run.folder.name)

        def on_discovery(run: TrainingRun, _: Sequence[str]) -> None:
            # The view is sent whole at every step, so the page fetches the picture when this count changes.
            task.show(discoveries=task.view["discoveries"] + 1, run=run.folder.name)

        with task.browsers(app.options) as pool:
            trained = train(pool, found, options, on_progress=on_progress, on_round=on_round, on_discovery=on_discovery)
            task.show(trained=trained.to_json() | {"ended": in_page_words(trained.ended)}, tokens=trained.tokens)

    view: dict[str, Any] = {"coder": coder, "minutes": options.minutes, "iterations": options.iterations}
    view |= {"parent": options.parent, "discoveries": 0}
    busy = f"{found.id} is already in training. Stop that first."
    return app.tasks.start("train", found.id, work, busy=busy, stage="starting", tokens=0, rounds=[], **view).view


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
