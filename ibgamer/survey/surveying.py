"""Surveys a game that has a definition: samples of its raw input, how it works, and what each action does."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ibgamer.errors import PolicyError
from ibgamer.library.game import Read
from ibgamer.runtime import Episode, Job, Raw, Timestep
from ibgamer.runtime.plan import FRAME_MS
from ibgamer.survey.boxes import Box, screen_of
from ibgamer.survey.effects import ActionTries, try_actions
from ibgamer.survey.experiments import Runner
from ibgamer.survey.mechanics.experience import Experience, Recording
from ibgamer.survey.mechanics.exploring import Style, policy_job, random_job
from ibgamer.survey.mechanics.understanding import Understanding, understand

_TRANSITIONS_BY_RANK = (48, 16, 16)
# Work is counted and not timed, so that the same seeds always give the same survey.
_BATCH, _MOST_BATCHES, _ENOUGH_MS = 4, 4, 60_000
_RANDOM_SECONDS = 12
_POLICY_DECISIONS = 2000


@dataclass(frozen=True)
class Transition:
    """A timestep of the episode that `job` plays, with its raw input and the one a decision later."""

    job: Job
    timestep: Timestep
    raw: Raw
    next_raw: Raw


@dataclass(frozen=True)
class Survey:
    """The facts about a game. `transitions` sample play, the `best` episode first.

    `jobs` replay the episodes that are `known`, of which there are none if the game ends before a decision."""

    best: Episode
    transitions: list[Transition]
    known: Understanding | None
    jobs: list[Job]
    actions: list[ActionTries]


def survey_game(runner: Runner, episodes: Sequence[Episode]) -> Survey:
    """Replays the best of these episodes of the runner's plan, and plays at random, on no other seeds than theirs."""
    ranked, plan = sorted(episodes, key=lambda episode: (-episode.score, -episode.decisions)), runner.plan
    first = Job(plan.with_policy(None), ranked[0].seed)
    [screen] = runner.map("watching the game", lambda job: screen_of(runner.pool.session(job, raws=True)), [first])
    transitions, recorded = _sample_play(runner, ranked), _record_play(runner, ranked, screen)
    if not recorded:
        return Survey(ranked[0], transitions, None, [], [])
    jobs, seen = [job for job, _ in recorded], Experience([recording for _, recording in recorded])
    known = understand(seen, dict(plan.game.definition.actions), plan.tick_frames * FRAME_MS, screen)
    return Survey(ranked[0], transitions, known, jobs, try_actions(runner, known, jobs))


def _sample_play(runner: Runner, ranked: Sequence[Episode]) -> list[Transition]:
    # The fields of a `read` are catalogued from these, and the objects of other perceptions from the recordings.
    counts = _TRANSITIONS_BY_RANK[: None if isinstance(runner.plan.game.definition.perception, Read) else 1]
    replays = [
        (Job(runner.plan, episode.seed), sorted({(episode.decisions - 2) * at // (count - 1) for at in range(count)}))
        for episode, count in zip(ranked, counts, strict=False)
        if episode.decisions > 1
    ]

    def sample(job: Job, indices: list[int]) -> list[Transition]:
        session = runner.pool.session(job, raws=True)
        seen = {index: session.run(index) for index in sorted({*indices, *(index + 1 for index in indices)})}
        pairs = ((seen[index], seen[index + 1]) for index in indices)
        return [Transition(job, now, now.raw, then.raw) for now, then in pairs if now.raw and then.raw]

    return [each for some in runner.map("watching the game", lambda it: sample(*it), replays) for each in some]


def _record_play(runner: Runner, ranked: Sequence[Episode], screen: Box) -> list[tuple[Job, Recording]]:
    """Random play, and the policy's best episode, which gets to what that never sees."""
    plan, rng, recorded = runner.plan, random.Random(0), list[tuple[Job, Recording]]()
    tick_ms = plan.tick_frames * FRAME_MS
    short = replace(plan, seconds=min(plan.seconds, _RANDOM_SECONDS), tick=tick_ms)

    def record(job: Job) -> list[tuple[Job, Recording]]:
        try:
            episode = runner.pool.episode(job)
        except PolicyError:
            return []  # The policy's state and the record are together too large.
        return [(job, Recording.of(episode, is_random=bool(job.forced)))] if episode.steps else []

    for batch in range(_MOST_BATCHES):
        styles = [Style.draw(len(plan.game.actions), rng) for _ in range(_BATCH)]
        jobs = [random_job(short, rng.choice(ranked).seed, style, rng, screen) for style in styles]
        if plan.policy and not batch:
            jobs.insert(0, policy_job(plan, plan.policy, ranked[0].seed, _POLICY_DECISIONS))
        recorded += [each for some in runner.map("playing at random", record, jobs) for each in some]
        if sum(len(it.actions) for _, it in recorded if it.is_random) * tick_ms >= _ENOUGH_MS:
            break
    return recorded
