"""Groups a policy's bad endings by kind, and studies a typical one of each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ibgamer.runtime import Episode, Job, Step
from ibgamer.survey.experiments import Runner, Screenshot
from ibgamer.survey.hindsight import Intervention, find_intervention

STUDIED = 3
_HINDSIGHT_BUDGET = 130
_RECENT_MS = 1000
_SCREENSHOTS_MS = (1000, 600, 350, 200, 100)


@dataclass(frozen=True)
class Failure:
    """The episodes that ended alike. The commonest kinds have `screenshots` and, if lost, a search for a way out."""

    kind: str
    episodes: tuple[Episode, ...]
    typical: Episode
    intervention: Intervention | None = None
    decisions_searched: int | None = None
    screenshots: Sequence[Screenshot] = ()


def study_failures(runner: Runner, episodes: Sequence[Episode]) -> list[Failure]:
    groups = defaultdict(list)
    for episode in sorted(episodes, key=lambda episode: episode.decisions):
        if kind := _kind(runner, episode):
            groups[kind].append(episode)
    ranked = sorted(groups.items(), key=lambda group: -len(group[1]))
    failures, budget = [], _HINDSIGHT_BUDGET // min(STUDIED, len(ranked) or 1)
    for rank, (kind, group) in enumerate(ranked):
        typical = group[(len(group) - 1) // 3]  # On the short side, since every replay starts from the beginning.
        is_searched = rank < STUDIED and typical.ended == "over"
        change, searched = find_intervention(runner, typical, budget) if is_searched else (None, None)
        screenshots = _last_second(runner, typical, change) if rank < STUDIED else []
        failures.append(Failure(kind, tuple(group), typical, change, searched, screenshots))
    return failures


def describe_decision(step: Step, actions: Sequence[str]) -> str:
    rule, at = step.decision.rule, step.decision.at
    aim = f" at {at[0]:.3f},{at[1]:.3f}" if at else ""
    return f"{actions[step.decision.action]}{aim} by {'no rule' if rule is None else f'rules[{rule}]'}"


def _kind(runner: Runner, episode: Episode) -> str | None:
    if episode.ended == "won" or not episode.steps:
        return None
    if episode.ended == "time":
        if episode.steps[len(episode.steps) * 2 // 3].timestep.score >= episode.score:
            return "stalled: no points in the last third of the time"
        return "ran out of time before winning" if runner.plan.game.definition.won else None
    acted = [step for step in episode.steps[-runner.ticks(_RECENT_MS) :] if step.decision.action]
    if not acted:
        return "lost after a second or more of the idle action"
    last, actions = acted[-1].decision, runner.plan.game.actions
    rules = runner.plan.policy.rules.rules if runner.plan.policy else []
    chosen = last.rule is not None and rules[last.rule].choose
    when = "during" if acted[-1] is episode.steps[-1] else "within a second after"
    return f"lost {when} {'a choice' if chosen else actions[last.action]} by rules[{last.rule}]"


def _last_second(runner: Runner, episode: Episode, change: Intervention | None) -> list[Screenshot]:
    end = episode.decisions
    indices = sorted({max(0, end - runner.ticks(ms)) for ms in _SCREENSHOTS_MS} | {end})
    if change:
        indices[min(range(len(indices) - 1), key=lambda at: abs(indices[at] - change.index))] = change.index
    return runner.screenshots("filming a failure", Job(runner.plan, episode.seed), indices)
