"""Whether one series of scores follows another, up to rounding, a positive factor and a small offset."""

from collections.abc import Sequence
from itertools import pairwise

# A play's samples: the frame, the value that is judged, and the value that it should follow.
Series = Sequence[tuple[int, float, float]]

# A number on the screen may be behind the program's.
_LAG_FRAMES = 30
# Shares of the range of the values that are followed.
_TOLERANCE, _OFFSET = 0.05, 0.1
# With fewer values than this, almost anything that rises is a rounding.
ENOUGH_VALUES = 5


def follows(plays: Sequence[Series], rounded: bool = True, any_offset: bool = False) -> bool:
    """One factor and one offset must serve for all the plays."""
    judged, wanted = (sorted({sample[column] for play in plays for sample in play}) for column in (1, 2))
    if len(judged) < 2 or len(wanted) < 2:
        return False
    span = wanted[-1] - wanted[0]
    bands = {band for play in plays for band in _bands(play)}
    if not any_offset:
        offset = max(_step(wanted), _OFFSET * span)
        bands.add((0, -offset, offset))

    def misfit(factor: float) -> float:
        highest_low = max(low - factor * value for value, low, _ in bands)
        return highest_low - min(high - factor * value for value, _, high in bands)

    # The misfit is convex in the factor, which must take the one range to about the other.
    low, high = (share * span / (judged[-1] - judged[0]) for share in (0.25, 4))
    for _ in range(60):
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        low, high = (low, right) if misfit(left) < misfit(right) else (left, high)
    steps = [_step(wanted), low * _step(judged) if len(judged) >= ENOUGH_VALUES else 0] if rounded else [0]
    return misfit(low) <= max(_TOLERANCE * span, max(steps) * (1 - 1e-6))


def _step(values: Sequence[float]) -> float:
    return min(later - earlier for earlier, later in pairwise(values))


def _bands(play: Series) -> list[tuple[float, float, float]]:
    """Each judged value, with the least and the most that was wanted at about that time."""
    bands = []
    for index, (frame, value, _) in enumerate(play):
        around = play[max(0, index - _LAG_FRAMES) : index + _LAG_FRAMES + 1]
        near = [wanted for other, _, wanted in around if abs(other - frame) <= _LAG_FRAMES]
        bands.append((value, min(near), max(near)))
    return bands
