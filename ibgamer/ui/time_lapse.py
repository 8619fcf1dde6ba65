"""A time lapse of a version's episode, for the Train page. It ends on the last picture before the episode's end."""

import base64
from dataclasses import dataclass
from typing import Any

from ibgamer.runtime import Job, Options, Plan, make_plan
from ibgamer.ui.app_state import AppState, library_game
from ibgamer.ui.tasks import Task

_SEED = 1
_LEAST_GAP_FRAMES = 15
# Each gap is this share of the time so far, so that a long episode needs few more pictures than a short one.
_GAP_SHARE = 0.1


@dataclass(frozen=True)
class TimeLapse:
    options: Options
    plan: Plan

    def __call__(self, task: Task) -> None:
        with task.browsers(self.options) as pool:
            session = pool.session(Job(self.plan, _SEED, paint=True))
            while not (now := session.timestep).ended:
                task.check()
                picture = base64.b64encode(session.screenshot("jpeg")).decode()
                task.show(picture=picture, score=now.score, game_ms=now.game_ms)
                gap = max(1, _LEAST_GAP_FRAMES // self.plan.tick_frames, int(now.index * _GAP_SHARE))
                session.run(now.index + gap)
            task.show(score=now.score, game_ms=now.game_ms, ended=now.ended)


def start(app: AppState, game: str, version: int) -> dict[str, Any]:
    """One that was made already is given again."""
    plan = make_plan(library_game(game), "rules", version)
    for task in app.tasks.all("time_lapse"):
        earlier = app.tasks.worker(task.id, TimeLapse).plan
        is_same = (earlier.game.definition, earlier.policy) == (plan.game.definition, plan.policy)
        if is_same and task.view["status"] in ("running", "done"):
            return task.view
        if task.game == game:
            task.stop()
    return app.tasks.start("time_lapse", game, TimeLapse(app.options, plan), seed=_SEED).view
