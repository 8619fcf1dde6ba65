"""Running a world, and replaying one from its log."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ibgamer.errors import IbgamerError, InputError
from ibgamer.llm import TokenBudget
from ibgamer.world.engine import ActionChoice, WorldEngine
from ibgamer.world.engine_files import assign_engines
from ibgamer.world.log import LoggedEnd, WorldLog, read_log
from ibgamer.world.reports import Ending, TurnRecorder, WorldSummary, WorldTurn
from ibgamer.world.settings import WorldSettings
from ibgamer.world.views import InhabitantView
from ibgamer.world.world import World

OnTurn = Callable[[WorldTurn], None]
Views = Mapping[int, InhabitantView]

MAX_CONCURRENCY = 64
MAX_INTERVAL = 3600
# A run gives up on a model that has answered nothing for this many turns and calls.
MAX_UNANSWERED_TURNS = 3
MAX_UNANSWERED_CALLS = 10


@dataclass(frozen=True)
class Limits:
    turns: int = 600
    tokens: int = 500_000
    """No turn starts that could take the run past this."""
    concurrency: int = 4
    """Model calls in flight at once."""
    interval: float = 0
    """The fewest seconds from one round of decisions to the next."""

    def __post_init__(self) -> None:
        ranges = {
            "turns": (1, math.inf),
            "tokens": (1, math.inf),
            "concurrency": (1, MAX_CONCURRENCY),
            "interval": (0, MAX_INTERVAL),
        }
        for name, (low, high) in ranges.items():
            if not low <= getattr(self, name) <= high:
                wanted = f"at least {low}" if high == math.inf else f"from {low} to {high}"
                raise InputError(f"{name} should be {wanted}, not {getattr(self, name)}.")


def run_world(
    settings: WorldSettings,
    engines: Sequence[WorldEngine] = (),
    limits: Limits = Limits(),
    *,
    log: Path | None = None,
    on_turn: OnTurn | None = None,
    stop: threading.Event | None = None,
) -> WorldSummary:
    """Play until a limit, the last death or `stop`, calling `on_turn` in this thread after each turn.

    `engines` are assigned to the inhabitants in turn; without any, all follow the default rules. `log` must not exist.
    """
    stop = stop or threading.Event()
    assigned = assign_engines(engines, settings.population)
    names = [engine.name for engine in assigned]
    world, budget = World(settings), TokenBudget(limits.tokens)
    if (needed := sum(_token_estimates(world.views, assigned).values())) > budget.left:
        raise InputError(
            f"One turn may take {needed:,} tokens, over the limit of {limits.tokens:,}. "
            "Raise --tokens, or give a model fewer inhabitants with --count."
        )
    recorder, pace = TurnRecorder(world, names), _Pace(limits.interval, stop)
    writer = WorldLog(log, settings, names) if log else None
    unanswered: list[int] = []
    while True:
        estimates = _token_estimates(world.views, assigned)
        ended = _ending(world, limits, sum(estimates.values()) > max(budget.left, 0), unanswered)
        if ended or not pace.wait():
            break
        for who in estimates:
            assigned[who].allow((budget.left - sum(estimates.values())) // len(estimates))
        turn = recorder.play(_decide(world.views, assigned, estimates, limits.concurrency, stop))
        for call in turn.calls:
            budget.spend(call.input_tokens, call.output_tokens, call.estimated)
        failed = turn.calls and all(call.reply is None for call in turn.calls) and not stop.is_set()
        unanswered = [*unanswered, len(turn.calls)] if failed else []
        if writer:
            writer.turn(turn)
        if on_turn:
            on_turn(turn)
    # Calls that were given up on make the last turn incomplete, so a stop comes before the limit that it met.
    ended = "stopped" if ended is None or stop.is_set() else ended
    if writer:
        writer.end(ended)
    return recorder.summary(ended, log)


def replay_world(
    log: Path, *, interval: float = 0, on_turn: OnTurn | None = None, stop: threading.Event | None = None
) -> WorldSummary:
    """Play a log's actions again, with no engine, and check that every turn comes out as it did."""
    pace = _Pace(Limits(interval=interval).interval, stop or threading.Event())
    heading, lines = read_log(log)
    recorder = TurnRecorder(World(heading.settings), heading.engines)
    for line in lines:
        if isinstance(line, LoggedEnd):
            return recorder.summary(line.ended, log)
        if not pace.wait():
            break
        turn = recorder.play({act.id: act.choice() for act in line.acts})
        if turn.scene.digest() != line.digest or turn.results != {act.id: act.result for act in line.acts}:
            raise IbgamerError(
                f"The replay differs from {log} at turn {turn.number}. The log was edited, or another version wrote it."
            )
        if on_turn:
            on_turn(turn)
    return recorder.summary("stopped", log)


class _Pace:
    def __init__(self, interval: float, stop: threading.Event) -> None:
        self._interval, self._stop, self._due = interval, stop, 0.0

    def wait(self) -> bool:
        """Wait until the next turn is due. False if the run is stopped first."""
        if (early := self._due - time.monotonic()) > 0:
            self._stop.wait(early)
        self._due = time.monotonic() + self._interval
        return not self._stop.is_set()


def _token_estimates(views: Views, assigned: Sequence[WorldEngine]) -> dict[int, int]:
    """The most tokens that each inhabitant who needs a model could spend on this turn."""
    return {who: tokens for who, view in views.items() if (tokens := assigned[who].most_tokens(view))}


def _ending(world: World, limits: Limits, over_budget: bool, unanswered: Sequence[int]) -> Ending | None:
    if len(unanswered) >= MAX_UNANSWERED_TURNS and sum(unanswered) >= MAX_UNANSWERED_CALLS:
        return "failed"
    if not world.views:
        return "extinct"
    if world.scene.turn >= limits.turns:
        return "turns"
    return "tokens" if over_budget else None


def _decide(
    views: Views, assigned: Sequence[WorldEngine], slow: Iterable[int], workers: int, stop: threading.Event
) -> dict[int, ActionChoice]:
    """Everyone's choice. Those who are `slow`, since they call a model, decide in threads."""
    with ThreadPoolExecutor(workers) as pool:
        calls = {who: pool.submit(assigned[who].decide, views[who], stop) for who in slow}
        try:
            return {
                who: calls[who].result() if who in calls else assigned[who].decide(view, stop)
                for who, view in views.items()
            }
        except BaseException:
            stop.set()  # Or leaving the pool would wait for, and pay for, every queued call.
            raise
