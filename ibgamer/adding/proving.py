"""Checks a coder's entries on the page: they must work, and the game must play the same without them."""

from collections.abc import Sequence
from typing import Any

from ibgamer.adding.draft import Draft
from ibgamer.adding.trials import Lab, Take, Trial, idle, shuffled
from ibgamer.errors import InputError
from ibgamer.runtime import Job, Pool, make_plan
from ibgamer.runtime.plan import FRAME_MS

_SEEDS = (1, 2)
_TICKS = 150


def prove(pool: Pool, draft: Draft, keys: Sequence[str], perception: object) -> None:
    """An InputError unless the entries under `keys` pass. `perception` is the one that was found without the coder."""
    plan = make_plan(draft.place.game(draft.definition), "random", seconds=_TICKS / 10)
    if any(episode.decisions == 0 for episode in pool.episodes([Job(plan, seed) for seed in _SEEDS])):
        raise InputError("over: it is true as soon as `start` has run.")
    sources = {key: draft.entries[key] for key in keys if key in ("score", "over")}
    if "perception" in keys:
        sources["read"] = f"JSON.stringify({draft.entries['perception']['read']}\n)"
    lab, actions = Lab(pool, draft), list(draft.entries["actions"].values())
    for seed in _SEEDS:
        inputs, start = shuffled(actions, _TICKS, seed), draft.entries["start"]
        plain = {"perception": perception, "start": _without_untils(lab, start, seed) if "start" in keys else start}
        # As part of `over`, an expression runs on every frame, and play goes on past the game's end.
        cases = {key: {"over": f"(({source}\n), false)"} for key, source in sources.items()}
        cases |= {"start": {"start": start}} if plain["start"] != start else {}
        changes: list[dict[str, Any]] = [{}, {}, *cases.values()]
        without, again, *takes = lab.run([Trial(inputs, _forgiving(plain | each), seed, deep=True) for each in changes])
        if _course(without) != _course(again):
            raise InputError("The game does not replay exactly, so no entry can be shown to leave it alone.")
        for key, take in zip(cases, takes, strict=True):
            if _course(take) != _course(without):
                raise InputError(f"{key}: the game plays differently when this is evaluated. It must only read.")


def _forgiving(entries: dict[str, Any]) -> dict[str, Any]:
    """What an expression reads may be gone after the game's end."""
    over = entries.get("over")
    return entries | ({"over": f"(() => {{ try {{ {over} }} catch {{}} return false; }})()"} if over else {})


def _course(take: Take) -> object:
    return [(sight.sum, sight.values) for sight in take.sights], take.depths


def _without_untils(lab: Lab, start: Sequence[dict[str, Any]], seed: int) -> list[dict[str, Any]]:
    """The same steps, with a wait of the same length for each expression."""
    steps = list(start)
    for index, step in enumerate(start):
        if "until" in step:
            takes = lab.run([Trial(idle(1), {"start": list(start[:end])}, seed) for end in (index, index + 1)])
            before, after = (take.sights[0].frame if take.sights else 0 for take in takes)
            steps[index] = {"wait": max(0, after - before) * FRAME_MS}
    return steps
