"""Collects the play that the learner learns from."""

import random
from functools import cached_property

from ibgamer.errors import PolicyError
from ibgamer.policy import Policy
from ibgamer.runtime import Episode, Job, Pool
from ibgamer.runtime.seeds import TUNING
from ibgamer.survey.boxes import Box, screen_of
from ibgamer.survey.mechanics.experience import Recording
from ibgamer.survey.mechanics.exploring import Style, clicking_job, policy_job, random_job
from ibgamer.training.evaluator import Evaluator

_BATCH = 4
_LEAST_EPISODES, _MOST_EPISODES, _ENOUGH_TICKS = 8, 120, 9000
_MOST_OBJECTS = 2_500_000


class Collector:
    """The `recordings` so far, and the `jobs` that replay them."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self.recordings: list[Recording] = []
        self.jobs: list[Job] = []
        self._styles: list[tuple[float, int, Style]] = []

    @cached_property
    def screen(self) -> Box:
        """Where the raw input lies in the viewport."""
        pool, job = self._evaluator.pool, Job(self._evaluator.plan.with_policy(None), TUNING[0])
        return pool.map(lambda it: screen_of(pool.session(it, raws=True)), [job])[0]

    def explore(self, rng: random.Random, until: float) -> None:
        """Add random play, until there is enough more or the budget has got to `until`."""
        evaluator, ticks = self._evaluator, 0
        for played in range(0, _MOST_EPISODES, _BATCH):
            if played >= _LEAST_EPISODES and (ticks >= _ENOUGH_TICKS or evaluator.budget.spent > until):
                break
            evaluator.progress(f"playing at random: {len(self.recordings)} episodes")
            styles = [Style.draw(len(evaluator.game.actions), rng) for _ in range(_BATCH)]
            if played >= _LEAST_EPISODES:
                # Those that scored or lasted see more of the game.
                leading = sorted(self._styles, key=lambda it: (-it[0], -it[1]))[: len(self._styles) // 4]
                styles[::2] = [it[2] for it in rng.choices(leading, k=len(styles[::2]))] if leading else styles[::2]
            jobs = [random_job(evaluator.plan, rng.choice(TUNING), style, rng, self.screen) for style in styles]
            if any(action.aim for action in evaluator.game.definition.actions.values()):
                jobs[1] = clicking_job(evaluator.plan, jobs[1].seed, self.screen, rng)
            for style, job, episode in zip(styles, jobs, self._record(jobs), strict=True):
                self._styles += [(episode.score, episode.decisions, style)] if episode and job.forced else []
                ticks += episode.decisions if episode else 0

    def watch(self, policy: Policy, rng: random.Random) -> None:
        """Add a policy's own play."""
        self._evaluator.progress("watching the best policy so far")
        self._record([policy_job(self._evaluator.plan, policy, seed) for seed in rng.sample(TUNING, _BATCH)])

    def _record(self, jobs: list[Job]) -> list[Episode | None]:
        episodes = self._evaluator.spread(_play, jobs)
        for job, episode in zip(jobs, episodes, strict=True):
            if episode and episode.steps:
                self.recordings.append(Recording.of(episode, is_random=bool(job.forced)))
                self.jobs.append(job)
        while sum(len(it.objects) for it in self.recordings) > _MOST_OBJECTS:
            kinds = [it.is_random for it in self.recordings]
            oldest = kinds.index(2 * sum(kinds) > len(kinds))
            del self.recordings[oldest], self.jobs[oldest]
        return episodes


def _play(pool: Pool, job: Job) -> Episode | None:
    try:
        return pool.episode(job)
    except PolicyError:
        return None
