"""What moved: matches the objects of one raw input with those of the next."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median_low

from ibgamer.survey.objects import GameObject

_MAX_STEP = 60
_MAX_MATCHED = 40
_MAX_JUMP = 150


def displacements(before: Sequence[GameObject], after: Sequence[GameObject]) -> dict[str, tuple[float, float]]:
    """How far each kind moved: the median over its objects, each matched to the nearest like it."""
    alike = defaultdict(list)
    steps: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for old in before:
        alike[old.source, old.pose].append(old)
        alike[old.source, f"{old.w:.0f} {old.h:.0f}"].append(old)
    for new in after:
        earlier = alike[new.source, new.pose] or alike[new.source, f"{new.w:.0f} {new.h:.0f}"]
        if earlier and len(steps.get(new.kind, ())) < _MAX_MATCHED:
            old = min(earlier, key=new.distance)
            if new.distance(old) <= _MAX_STEP:
                steps[new.kind].append((new.x - old.x, new.y - old.y))
    return {kind: (median_low(x for x, _ in each), median_low(y for _, y in each)) for kind, each in steps.items()}


def track(
    start: GameObject, frames: Sequence[Sequence[GameObject]], favoured: Sequence[set[GameObject]] = ()
) -> list[GameObject]:
    """`start`, and the most similar object in each next frame until it is lost. `favoured` ones count as nearer."""
    path = [start]
    for at, frame in enumerate(frames):
        last, likely = path[-1], favoured[at] if at < len(favoured) else set()
        costs = {
            each: last.distance(each) + 60 * (each.source != last.source) + 25 * bool(likely and each not in likely)
            for each in frame
        }
        if min(costs.values(), default=_MAX_JUMP) >= _MAX_JUMP:
            break
        path.append(min(costs, key=costs.__getitem__))
    return path
