"""Plays a game, and its policy if it has one, to learn what a coder needs to know."""

import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ibgamer.briefing.failures import Failure, decided, study_failures
from ibgamer.briefing.leaks import audit
from ibgamer.briefing.stage import Stage
from ibgamer.briefing.survey import Survey, survey
from ibgamer.briefing.text import number
from ibgamer.runtime import Episode, Job, Plan, Played, Pool, Trace
from ibgamer.runtime.playing import require_score
from ibgamer.runtime.seeds import check_seeds


@dataclass(frozen=True)
class Evidence:
    """`played` is by the plan's policy, or at random if it has none. `flags` are the leak audit's."""

    plan: Plan
    played: Played
    flags: list[str]
    failures: list[Failure]
    survey: Survey

    def summary(self) -> str:
        """What loses and why, as plain text."""
        lines = [self._spread()]
        for failure in self.failures:
            mean = statistics.fmean(episode.score for episode in failure.episodes)
            lines.append(
                f"- {len(failure.episodes)} of {len(self.played.episodes)} {failure.kind} (mean {number(mean)}), "
                f"such as seed {failure.typical.seed} at {failure.typical.game_seconds:.1f} s. {self.lesson(failure)}"
            )
        lines += self._rule_use()
        if self.played.stripped:
            lines.append(f"The guard stripped: {', '.join(f'{path:.80}' for path in self.played.stripped)}.")
        lines += [f"Leak audit: {flag}" for flag in self.flags]
        return "\n".join(line.rstrip() for line in lines)

    def lesson(self, failure: Failure) -> str:
        """What hindsight found."""
        if not failure.hindsight:
            return ""
        ms = round(failure.hindsight.reach * self.tick_ms)
        if not (rescue := failure.hindsight.rescue):
            return f"No single change that was tried in its last {ms} ms saved it."
        actions = self.plan.game.actions
        span = "once" if rescue.ticks == 1 else f"for {rescue.ticks} decisions"
        return (
            f"The latest rescue found is {ms} ms before the end: {actions[rescue.action]} {span}, "
            f"from where it chose {decided(failure.typical.steps[rescue.index], actions)}."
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
            f"{self.plan.seconds:g}. {ends['over']} lost, {ends['won']} won, {ends['time']} ran to the time limit."
        )

    def _rule_use(self) -> list[str]:
        if not self.plan.policy:
            return []
        fired = Counter(step.decision.rule for episode in self.played.episodes for step in episode.steps)
        indices = range(len(self.plan.policy.rules.rules))
        counts = [f"rules[{index}] {fired[index]:,}" for index in indices if fired[index]]
        unused = [f"rules[{index}]" for index in indices if not fired[index]]
        lines = [f"Decisions made: {'; '.join([*counts, f'no rule {fired[None]:,}'])}."]
        return lines + ([f"Never fired: {', '.join(unused)}."] if unused else [])


def gather(pool: Pool, plan: Plan, seeds: Sequence[int], on_progress: Callable[[str], None] | None = None) -> Evidence:
    """Plays only `seeds`. `plan.policy` is the parent, or None for a first draft. `on_progress` may raise to stop."""
    require_score(plan.game)
    check_seeds(seeds)
    plan = plan.with_policy(plan.policy, plan.version)
    stage, began = Stage(pool, plan, on_progress), time.monotonic()

    def play(seed: int) -> Episode:
        session = pool.session(Job(plan, seed, Trace(every=1 if plan.policy else 0)))
        session.run()
        return session.result()

    episodes = stage.each("playing for evidence", play, seeds)
    played = Played(plan.game.id, plan.version, tuple(episodes), time.monotonic() - began, plan.stagger)
    failures = study_failures(stage, episodes) if plan.policy else []
    return Evidence(plan, played, audit(episodes, plan.game.actions), failures, survey(stage, episodes))
