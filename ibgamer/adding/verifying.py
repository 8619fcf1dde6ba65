"""Checks a coder's entries on the page: they must work, and the game must play the same without them."""

from collections.abc import Sequence
from typing import Any

from ibgamer.adding.draft import GameDraft
from ibgamer.errors import InputError
from ibgamer.runtime import Job, Pool, make_plan
from ibgamer.runtime.plan import FRAME_MS
from ibgamer.survey.experiments import Experiment, Input, idle, random_inputs, redefined
from ibgamer.survey.probe import Probe, ProbeRollout

_SEEDS = (1, 2)
_TICKS = 150


def verify(pool: Pool, draft: GameDraft, keys: Sequence[str], perception: object) -> None:
    """An InputError unless the entries under `keys` pass. `perception` is the one that was found without the coder."""
    plan = make_plan(draft.game, "random", seconds=_TICKS / 10)
    if any(episode.decisions == 0 for episode in pool.episodes([Job(plan, seed) for seed in _SEEDS])):
        raise InputError("over: it is true as soon as `start` has run.")
    sources = {key: draft.entries[key] for key in keys if key in ("score", "over")}
    if "perception" in keys:
        sources["read"] = f"JSON.stringify({draft.entries['perception']['read']}\n)"
    probe = Probe(pool, redefined(draft.game, perception=perception), watch_variables=True)
    for seed in _SEEDS:
        inputs, start = random_inputs(list(draft.entries["actions"].values()), _TICKS, seed), draft.entries["start"]
        plain = _without_untils(probe, start, seed) if "start" in keys else start
        cases: dict[str, Input] = {key: {"over": _on_every_frame(source)} for key, source in sources.items()}
        cases |= {"start": {"start": start}} if plain != start else {}
        experiments = (Experiment(inputs, seed, {"start": plain, **each}) for each in ({}, {}, *cases.values()))
        without, again, *rollouts = probe.run(*experiments)
        if _outcome(without) != _outcome(again):
            raise InputError("The game does not replay exactly, so no entry can be shown to leave it alone.")
        for key, rollout in zip(cases, rollouts, strict=True):
            if _outcome(rollout) != _outcome(without):
                raise InputError(f"{key}: the game plays differently when this is evaluated. It must only read.")


def _on_every_frame(source: str) -> str:
    """An `over` that evaluates `source` and is never true. It ignores errors: what it reads may be gone at the end."""
    return f"(() => {{ try {{ ({source}\n) }} catch {{}} return false; }})()"


def _outcome(rollout: ProbeRollout) -> object:
    return rollout.checksums, rollout.variables, rollout.state_checksum


def _without_untils(probe: Probe, start: Sequence[dict[str, Any]], seed: int) -> list[dict[str, Any]]:
    """The same steps, with a wait of the same length for each expression."""
    steps = list(start)
    for index, step in enumerate(start):
        if "until" in step:
            rollouts = probe.run(*(Experiment(idle(1), seed, {"start": start[:end]}) for end in (index, index + 1)))
            before, after = (rollout.views[0].frame if rollout.views else 0 for rollout in rollouts)
            steps[index] = {"wait": max(0, after - before) * FRAME_MS}
    return steps
