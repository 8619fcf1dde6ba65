"""Watches the game."""

from collections.abc import Sequence
from dataclasses import dataclass

from ibgamer.runtime import Episode, Job, Moment
from ibgamer.trainer.briefing.stage import Stage


@dataclass(frozen=True)
class Survey:
    samples: list[Moment]


def survey(stage: Stage, episodes: Sequence[Episode]) -> Survey:
    job = Job(stage.plan, episodes[0].seed)
    return Survey(stage.each("watching", lambda job: stage.moments(job, [0, 1]), [job])[0])
