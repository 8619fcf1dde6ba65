"""Replays a lost game with one choice changed, to find how late it could still have been saved."""

from dataclasses import dataclass

from ibgamer.errors import PolicyError
from ibgamer.runtime import Episode
from ibgamer.survey.experiments import Experiment, Runner

HELD_MS = 200
SURVIVAL_MS = 1000
GOT_PAST_MS = 300
REACH_MS = 3000
# Work is counted and not timed, so that the same seeds always give the same brief.
_DECISIONS_PER_LOAD = 600
_PAINTED_DECISIONS_PER_LOAD = 150
_MIN_REPLAYS = 12
_FEW_ACTIONS = 3
_STRIDE = 1.6


@dataclass(frozen=True)
class Intervention:
    """A change to an episode: `action` for `ticks` decisions from number `index`, after which the policy goes on."""

    index: int
    action: int
    ticks: int


def find_intervention(runner: Runner, episode: Episode, budget: int) -> tuple[Intervention | None, int]:
    """The latest change found that survives, and how many decisions back the search got. `budget` is in page loads."""
    painted = runner.plan.game.definition.perception == "pixels"
    cost = 1 + episode.decisions / (_PAINTED_DECISIONS_PER_LOAD if painted else _DECISIONS_PER_LOAD)
    replays = max(_MIN_REPLAYS, int(budget / cost))
    furthest = min(episode.decisions, max(4, runner.ticks(REACH_MS + runner.plan.lag.high)))

    def survivor_at(back: int) -> Intervention | None:
        nonlocal replays
        changes = _changes(runner, episode, episode.decisions - back)[:replays]
        replays -= len(changes)
        outcomes = runner.map("replaying a lost game", lambda change: _survives(runner, episode, change), changes)
        return next((change for change, survived in zip(changes, outcomes, strict=True) if survived), None)

    failed, found = 0, None  # Strides grow until a change survives, and then the last one is halved.
    while not found and failed < furthest and replays:
        back = min(furthest, max(failed + 2, round(failed * _STRIDE), runner.ticks(runner.plan.lag.low)))
        if not (found := survivor_at(back)):
            failed = back
    while found and replays and (worked := episode.decisions - found.index) > failed + 1:
        middle = (failed + worked) // 2
        if later := survivor_at(middle):
            found = later
        else:
            failed = middle
    return found, episode.decisions - found.index if found else failed


def _changes(runner: Runner, episode: Episode, index: int) -> list[Intervention]:
    actions, held = list(runner.plan.game.definition.actions.values()), runner.ticks(HELD_MS)
    return [
        Intervention(index, number, ticks)
        for ticks in sorted({1, held})
        for number, action in enumerate(actions)
        if ticks == held or (len(actions) <= _FEW_ACTIONS and not (action.hold or action.pointer))
        if any(step.decision.action != number for step in episode.steps[index : index + ticks])
    ]


def _survives(runner: Runner, episode: Episode, change: Intervention) -> bool:
    action = list(runner.plan.game.definition.actions.values())[change.action]
    afterwards = episode.decisions + max(2, runner.ticks(SURVIVAL_MS)) - change.index - change.ticks
    inputs = [None] * change.index + [action] * change.ticks + [None] * afterwards
    try:
        end = runner.rollout(Experiment(inputs, episode.seed, keep=0)).last
    except PolicyError:
        return False  # The change led somewhere that this extractor cannot cope with.
    # Where dangers come thick and fast, a weak policy gets past this one only to lose to the next.
    got_past = end.index >= episode.decisions + runner.ticks(GOT_PAST_MS) and end.score > episode.score
    return end.ended != "over" or got_past
