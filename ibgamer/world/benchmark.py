"""How fast a crowd of rule-driven inhabitants runs."""

import math
import time
from dataclasses import dataclass
from pathlib import Path

from ibgamer.scratch import ScratchFolder
from ibgamer.world.engine_files import load_engine
from ibgamer.world.run import Limits, run_world
from ibgamer.world.settings import WorldSettings


@dataclass(frozen=True)
class Speed:
    """A speed, in turns of the whole population: one with 90 of 100 alive counts as 0.9, so deaths do not help."""

    population: int
    turns: int
    fewest_alive: int
    turns_per_second: float
    turns_per_cpu_second: float


def measure_speed(population: int = 100, turns: int = 600, seed: int = 1) -> Speed:
    """Time a whole run under the default rules, log included, on a canvas as crowded as the default one."""
    default = WorldSettings.checked()
    size = round(default.size * math.sqrt(population / default.population))
    settings, engine = WorldSettings.checked(seed=seed, size=size, population=population), load_engine()
    acted: list[int] = []
    with ScratchFolder() as folder:
        log = Path(folder, "log.jsonl")
        wall, cpu = time.perf_counter(), time.process_time()
        run_world(settings, [engine], Limits(turns), log=log, on_turn=lambda turn: acted.append(len(turn.views)))
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    whole_turns = sum(acted) / population
    return Speed(population, len(acted), min(acted), whole_turns / wall, whole_turns / cpu)
