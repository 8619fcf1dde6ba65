"""Play in which the game does not wait for the engine."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace

from ibgamer.engines import Engine, Observation
from ibgamer.policy import Decision
from ibgamer.runtime.plan import FRAME_MS
from ibgamer.runtime.results import Episode, Step, Timing
from ibgamer.runtime.session import Session

PendingDecision = Future[tuple[Decision, int]]


def in_real_time(session: Session, on_step: Callable[[Step], None]) -> Episode:
    """Each tick takes the engine's answer if it has come, and otherwise the last action goes on.

    The game's clock is still ours and inputs land on ticks, so the same decisions give the same episode again.
    """
    plan = session.job.plan
    tick_s = plan.tick_frames * FRAME_MS / 1000
    decision, pending, micros = Decision(0), None, []
    due = time.monotonic() + tick_s
    while not (timestep := session.timestep).ended:
        if plan.in_page:  # These answer in microseconds, and a thread would only let a busy machine make them late.
            decision = session.decide()
        else:
            pending = pending or _ask(plan.engine, session.observation())
            decision = Decision(decision.action, at=decision.at)
            if wait([pending], max(0, due - time.monotonic())).done:
                (decision, spent), pending = pending.result(), None
                micros.append(spent)
        time.sleep(max(0, due - time.monotonic()))
        due = max(due, time.monotonic() - tick_s / 2) + tick_s
        on_step(Step(timestep, decision))
        session.step(decision)
    episode = session.result()
    return episode if plan.in_page else replace(episode, timing=Timing.of(micros))


def _ask(engine: Engine, observation: Observation) -> PendingDecision:
    """On a thread that nothing waits for, not even the program's exit."""
    pending: PendingDecision = Future()

    def decide() -> None:
        began = time.perf_counter_ns()
        try:
            pending.set_result((engine.decide(observation), (time.perf_counter_ns() - began) // 1000))
        except Exception as error:
            pending.set_exception(error)

    threading.Thread(target=decide, name="ibgamer-engine", daemon=True).start()
    return pending
