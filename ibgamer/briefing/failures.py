"""Groups a policy's bad endings by kind, and studies a typical one of each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ibgamer.briefing.hindsight import Hindsight, look_back
from ibgamer.briefing.stage import Shot, Stage
from ibgamer.runtime import Episode, Job, Step

STUDIED = 3
_HINDSIGHT_BUDGET = 130
_RECENT_MS = 1000
_FILM_MS = (1000, 600, 350, 200, 100)


@dataclass(frozen=True)
class Failure:
    """The episodes that ended alike. Only the commonest kinds have a `film` and, if they were lost, `hindsight`."""

    kind: str
    episodes: tuple[Episode, ...]
    typical: Episode
    hindsight: Hindsight | None = None
    film: tuple[Shot, ...] = ()


def study_failures(stage: Stage, episodes: Sequence[Episode]) -> list[Failure]:
    groups = defaultdict(list)
    for episode in sorted(episodes, key=lambda episode: episode.decisions):
        if kind := _kind(stage, episode):
            groups[kind].append(episode)
    ranked = sorted(groups.items(), key=lambda group: -len(group[1]))
    failures = []
    for rank, (kind, group) in enumerate(ranked):
        typical = group[(len(group) - 1) // 3]  # On the short side, since every replay starts from the beginning.
        hindsight, film = None, []
        if rank < STUDIED:
            if typical.ended == "over":
                hindsight = look_back(stage, typical, _HINDSIGHT_BUDGET // min(STUDIED, len(ranked)))
            film = _film(stage, typical, hindsight)
        failures.append(Failure(kind, tuple(group), typical, hindsight, tuple(film)))
    return failures


def decided(step: Step, actions: Sequence[str]) -> str:
    rule, at = step.decision.rule, step.decision.at
    aim = f" at {at[0]:.3f},{at[1]:.3f}" if at else ""
    return f"{actions[step.decision.action]}{aim} by {'no rule' if rule is None else f'rules[{rule}]'}"


def _kind(stage: Stage, episode: Episode) -> str | None:
    if episode.ended == "won" or not episode.steps:
        return None
    if episode.ended == "time":
        if episode.steps[len(episode.steps) * 2 // 3].timestep.score >= episode.score:
            return "stalled: no points in the last third of the time"
        return "ran out of time before winning" if stage.plan.game.definition.won else None
    acted = [step for step in episode.steps[-stage.ticks(_RECENT_MS) :] if step.decision.action]
    if not acted:
        return "lost after a second or more of the idle action"
    last, actions = acted[-1].decision, stage.plan.game.actions
    rules = stage.plan.policy.rules.rules if stage.plan.policy else []
    chosen = last.rule is not None and rules[last.rule].choose
    when = "during" if acted[-1] is episode.steps[-1] else "within a second after"
    return f"lost {when} {'a choice' if chosen else actions[last.action]} by rules[{last.rule}]"


def _film(stage: Stage, episode: Episode, hindsight: Hindsight | None) -> list[Shot]:
    end = episode.decisions
    indices = sorted({max(0, end - stage.ticks(ms)) for ms in _FILM_MS} | {end})
    if hindsight and hindsight.rescue:
        turn = hindsight.rescue.index
        indices[min(range(len(indices) - 1), key=lambda at: abs(indices[at] - turn))] = turn
    [shots] = stage.each("filming a failure", lambda job: stage.shots(job, indices), [Job(stage.plan, episode.seed)])
    return list(shots.values())
