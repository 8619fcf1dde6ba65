"""Surveys a game that has a definition: the kinds of object that appear in play, and what each action does."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ibgamer.library.game import Read
from ibgamer.runtime import Episode, Job, Raw, Timestep
from ibgamer.survey.effects import MAX_ACTIONS, ActionRollouts, try_actions
from ibgamer.survey.experiments import Experiment, Runner
from ibgamer.survey.motion import displacements
from ibgamer.survey.objects import GameObject, objects_in

_TRANSITIONS_BY_RANK = (48, 16, 16)
_HELD_ACTION_MS = range(500, 12_000, 1000)
_POSES_OF_A_SIZE = 12


@dataclass(frozen=True)
class Transition:
    """A timestep of the episode that `job` plays, with its raw input and the one a decision later."""

    job: Job
    timestep: Timestep
    raw: Raw
    next_raw: Raw


@dataclass
class ObjectKind:
    """What was seen of one kind. `examples` has, by each transition that it is in, the index of a central one."""

    name: str
    first_ms: float
    seen: list[GameObject] = field(default_factory=list)
    steps: list[tuple[float, float]] = field(default_factory=list)
    examples: dict[int, int] = field(default_factory=dict)
    most_at_once: int = 0

    @property
    def moves(self) -> bool:
        return any(x or y for x, y in self.steps)


@dataclass(frozen=True)
class Survey:
    """The facts about a game. `transitions` sample play, the `best` episode first. A `read` has no `kinds`."""

    best: Episode
    transitions: list[Transition]
    kinds: list[ObjectKind]
    actions: list[ActionRollouts]


def survey_game(runner: Runner, episodes: Sequence[Episode]) -> Survey:
    """Replays the best of these episodes of the runner's plan, and plays no other seed."""
    ranked = sorted(episodes, key=lambda episode: (-episode.score, -episode.decisions))
    transitions = _sample_play(runner, ranked)
    kinds = [] if isinstance(runner.plan.game.definition.perception, Read) else _kinds_in(transitions)
    return Survey(ranked[0], transitions, kinds, try_actions(runner, ranked[0].seed))


def _sample_play(runner: Runner, ranked: Sequence[Episode]) -> list[Transition]:
    plan = runner.plan
    replays = [
        (Job(plan, episode.seed), sorted({(episode.decisions - 2) * at // (count - 1) for at in range(count)}))
        for episode, count in zip(ranked, _TRANSITIONS_BY_RANK, strict=False)
        if episode.decisions > 1
    ]
    if not plan.policy:
        # Random play dithers near the start. One action kept up often gets further.
        indices = [runner.ticks(ms) for ms in _HELD_ACTION_MS]
        for number, action in enumerate(list(plan.game.definition.actions.values())[:MAX_ACTIONS]):
            held = Experiment([action] * (indices[-1] + 1), ranked[number % len(ranked)].seed, keep=0)
            replays.append((held.job(plan), indices))

    def sample(job: Job, indices: list[int]) -> list[Transition]:
        session = runner.pool.session(job, raws=True)
        seen = {index: session.run(index) for index in sorted({*indices, *(index + 1 for index in indices)})}
        pairs = ((seen[index], seen[index + 1]) for index in indices)
        return [Transition(job, now, now.raw, then.raw) for now, then in pairs if now.raw and then.raw]

    return [each for some in runner.map("watching the game", lambda it: sample(*it), replays) for each in some]


def _kinds_in(transitions: Sequence[Transition]) -> list[ObjectKind]:
    frames = [objects_in(transition.raw) for transition in transitions]
    poses = defaultdict(set)
    for each in (each for frame in frames for each in frame):
        poses[each.source, round(each.h)].add(each.pose)

    def name(it: GameObject) -> str:
        # A scrolling background is cropped anew in each frame.
        many = len(poses[it.source, round(it.h)]) > _POSES_OF_A_SIZE and it.w > 4 * it.h
        return f"{it.source} (crop varies, height {it.h:.0f})" if many else it.kind

    kinds: dict[str, ObjectKind] = {}
    for at, (transition, frame) in enumerate(zip(transitions, frames, strict=True)):
        moved, counts = displacements(frame, objects_in(transition.next_raw)), Counter(map(name, frame))
        middle, ms = transition.raw.value["width"] / 2, transition.timestep.game_ms
        for index, each in sorted(enumerate(frame), key=lambda entry: abs(entry[1].x - middle)):
            kind = kinds.setdefault(name(each), ObjectKind(name(each), ms))
            kind.seen.append(each)
            if at not in kind.examples:
                kind.examples[at] = index
                kind.first_ms, kind.most_at_once = min(kind.first_ms, ms), max(kind.most_at_once, counts[kind.name])
                kind.steps += [moved[each.kind]] if each.kind in moved else []
    return list(kinds.values())
