"""Replays a lost game with one choice changed, to find how late it could still have been saved."""

from dataclasses import dataclass

from ibgamer.briefing.stage import Stage
from ibgamer.errors import PolicyError
from ibgamer.policy import Decision
from ibgamer.runtime import Episode, Job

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
class Rescue:
    """Choosing `action` for `ticks` decisions from number `index`, and then following the rules, survives."""

    index: int
    action: int
    ticks: int


@dataclass(frozen=True)
class Hindsight:
    """`reach` is how many decisions before the end the search got to."""

    rescue: Rescue | None
    reach: int


def look_back(stage: Stage, episode: Episode, budget: int) -> Hindsight:
    """Steps back in growing strides until a change survives, then halves the last stride. `budget` is in page loads."""
    painted = stage.plan.game.definition.perception == "pixels"
    cost = 1 + episode.decisions / (_PAINTED_DECISIONS_PER_LOAD if painted else _DECISIONS_PER_LOAD)
    replays = max(_MIN_REPLAYS, int(budget / cost))
    furthest = min(episode.decisions, max(4, stage.ticks(REACH_MS + stage.plan.lag.high)))

    def rescue_at(back: int) -> Rescue | None:
        nonlocal replays
        changes = _changes(stage, episode, episode.decisions - back)[:replays]
        replays -= len(changes)
        outcomes = stage.each("replaying a lost game", lambda change: _survives(stage, episode, change), changes)
        return next((change for change, survived in zip(changes, outcomes, strict=True) if survived), None)

    failed, found = 0, None
    while not found and failed < furthest and replays:
        back = min(furthest, max(failed + 2, round(failed * _STRIDE), stage.ticks(stage.plan.lag.low)))
        if not (found := rescue_at(back)):
            failed = back
    while found and replays and (worked := episode.decisions - found.index) > failed + 1:
        middle = (failed + worked) // 2
        if later := rescue_at(middle):
            found = later
        else:
            failed = middle
    return Hindsight(found, episode.decisions - found.index if found else failed)


def _changes(stage: Stage, episode: Episode, index: int) -> list[Rescue]:
    actions, held = stage.plan.game.definition.actions.values(), stage.ticks(HELD_MS)
    changes = []
    for action, keys in enumerate(actions):
        tapped = len(actions) <= _FEW_ACTIONS and not (keys.hold or keys.pointer)
        for ticks in sorted({1, held} if tapped else {held}):
            if any(step.decision.action != action for step in episode.steps[index : index + ticks]):
                changes.append(Rescue(index, action, ticks))
    return sorted(changes, key=lambda change: change.ticks)


def _survives(stage: Stage, episode: Episode, change: Rescue) -> bool:
    forced = dict.fromkeys(range(change.index, change.index + change.ticks), Decision(change.action))
    try:
        session = stage.pool.session(Job(stage.plan, episode.seed, forced=forced))
        end = session.run(episode.decisions + max(2, stage.ticks(SURVIVAL_MS)))
    except PolicyError:
        return False  # The change led somewhere that this extractor cannot cope with.
    # Where dangers come thick and fast, a weak policy gets past this one only to lose to the next.
    got_past = end.index >= episode.decisions + stage.ticks(GOT_PAST_MS) and end.score > episode.score
    return end.ended != "over" or got_past
