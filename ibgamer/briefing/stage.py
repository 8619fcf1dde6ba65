"""The replays that evidence is made from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from ibgamer.runtime import Job, Plan, Pool, Timestep

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Shot:
    timestep: Timestep
    png: bytes


@dataclass(frozen=True)
class Stage:
    pool: Pool
    plan: Plan
    on_progress: Callable[[str], None] | None

    def each(self, label: str, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        def report(_: object = None) -> None:
            if self.on_progress:
                self.on_progress(label)

        report()
        return self.pool.map(work, items, report)

    def ticks(self, ms: float) -> int:
        return max(1, round(ms * 60 / 1000 / self.plan.tick_frames))

    def timesteps(self, job: Job, indices: Iterable[int]) -> list[Timestep]:
        """The game before each of these decisions, with its raw input, for as long as it lasts."""
        session = self.pool.session(job, raws=True)
        timesteps = (session.run(index) for index in sorted(set(indices)))
        return [timestep for timestep in timesteps if timestep.raw]

    def shots(self, job: Job, indices: Sequence[int]) -> dict[int, Shot]:
        session = self.pool.session(replace(job, paint=True), raws=True)
        return {index: Shot(session.run(index), session.screenshot()) for index in sorted(set(indices))}
