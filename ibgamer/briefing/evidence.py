"""Plays a game, and its policy if it has one, to learn what a coder needs to know."""

import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ibgamer.briefing.failures import Failure, describe_decision, study_failures
from ibgamer.briefing.first_draft import FirstDraft, first_draft
from ibgamer.briefing.images import brief_images
from ibgamer.briefing.leaks import audit_play
from ibgamer.library.audits import Audit
from ibgamer.runtime import Job, Plan, Played, Pool, Trace
from ibgamer.runtime.playing import require_score
from ibgamer.runtime.seeds import check_seeds
from ibgamer.survey.experiments import Runner
from ibgamer.survey.surveying import Survey, survey_game
from ibgamer.survey.values import number

# Random play shows a coder little, and costs as much as a policy's.
_RANDOM_EPISODES, _RANDOM_SECONDS = 4, 20


@dataclass(frozen=True)
class Evidence:
    """What play showed of a game and its policy, or of random play if it has none, in episodes of up to `seconds`."""

    plan: Plan
    played: Played
    audit: Audit
    failures: list[Failure]
    survey: Survey
    images: dict[str, bytes]
    draft: FirstDraft | None
    seconds: float

    def summary(self) -> str:
        """What loses and why, as plain text."""
        lines = [self._spread()]
        for failure in self.failures:
            mean = statistics.fmean(episode.score for episode in failure.episodes)
            lines.append(
                f"- {len(failure.episodes)} of {len(self.played.episodes)} {failure.kind} (mean {number(mean)}), "
                f"such as seed {failure.typical.seed} at {failure.typical.game_seconds:.1f} s. {self.lesson(failure)}"
            )
        lines += describe_rules(self.plan, self.played, self.audit)
        return "\n".join(line.rstrip() for line in lines)

    def lesson(self, failure: Failure) -> str:
        """What replaying the typical episode with one choice changed has shown."""
        if failure.decisions_searched is None:
            return ""
        ms = round(failure.decisions_searched * self.tick_ms)
        if not (change := failure.intervention):
            return f"No single change that was tried in its last {ms} ms saved it."
        actions = self.plan.game.actions
        span = "once" if change.ticks == 1 else f"for {change.ticks} decisions"
        return (
            f"The latest rescue found is {ms} ms before the end: {actions[change.action]} {span}, "
            f"from where it chose {describe_decision(failure.typical.steps[change.index], actions)}."
        )

    @property
    def tick_ms(self) -> float:
        return self.plan.tick_frames * 1000 / 60

    def _spread(self) -> str:
        episodes, scores = self.played.episodes, sorted(self.played.scores)
        ends = Counter(episode.ended for episode in episodes)
        return (
            f"{'The policy' if self.plan.policy else 'Random play'} scores {number(self.played.mean)} on average over "
            f"{len(scores)} episodes (worst {number(scores[0])}, median {number(statistics.median(scores))}, best "
            f"{number(scores[-1])}), and lasts {statistics.fmean(each.game_seconds for each in episodes):.1f} s of "
            f"{self.seconds:g}. {ends['over']} lost, {ends['won']} won, {ends['time']} ran to the time limit."
        )


def describe_rules(plan: Plan, played: Played, audit: Audit) -> list[str]:
    """How often each rule fired, what the guard stripped and what the audit finds. The episodes need their `steps`."""
    if not plan.policy:
        return []
    fired = Counter(step.decision.rule for episode in played.episodes for step in episode.steps)
    indices = range(len(plan.policy.rules.rules))
    counts = [f"rules[{index}] {fired[index]:,}" for index in indices if fired[index]]
    lines = [f"Decisions made: {'; '.join([*counts, f'no rule {fired[None]:,}'])}."]
    if unused := [f"rules[{index}]" for index in indices if not fired[index]]:
        lines.append(f"Never fired: {', '.join(unused)}.")
    if played.stripped:
        lines.append(f"The guard stripped: {', '.join(f'{path:.80}' for path in played.stripped)}.")
    return [*lines, f"Audit: {audit.describe()}", *(f"Leak audit: {flag}" for flag in audit.flags)]


def gather(
    pool: Pool, plan: Plan, seeds: Sequence[int], on_progress: Callable[[str], None] | None = None, whole: bool = False
) -> Evidence:
    """Evidence from `seeds` alone. `plan.policy` is the parent, or None at first. `on_progress` may raise to stop.

    Random play gets only a few short episodes, unless it is to be `whole`."""
    require_score(plan.game)
    check_seeds(seeds)
    plan = plan.with_policy(plan.policy, plan.version)
    seconds = plan.seconds
    if not (plan.policy or whole):
        seeds, seconds = seeds[:_RANDOM_EPISODES], min(seconds, _RANDOM_SECONDS)
    runner, began = Runner(pool, replace(plan, seconds=seconds), on_progress or (lambda _: None)), time.monotonic()
    jobs = [Job(runner.plan, seed, Trace(every=1 if plan.policy else 0)) for seed in seeds]
    episodes = runner.map("playing for evidence", pool.episode, jobs)
    played = Played(plan.game.id, plan.version, tuple(episodes), time.monotonic() - began, plan.stagger)
    failures = study_failures(runner, episodes) if plan.policy else []
    survey = survey_game(runner, episodes)
    images = brief_images(runner, survey, failures)
    draft = None if plan.policy else first_draft(runner, survey)
    return Evidence(plan, played, audit_play(pool, plan, episodes), failures, survey, images, draft, seconds)
