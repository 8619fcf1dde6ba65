"""From an engine's name to the engine."""

from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path
from typing import Literal

import pydantic

from ibgamer.errors import InputError, suggestion
from ibgamer.formats import read_yaml
from ibgamer.library.engine_files import find_engine_file
from ibgamer.llm import SPECS, connect
from ibgamer.llm.prompt_file import NO_PROVIDER, ModelChoice
from ibgamer.policy import Rules, fields_read
from ibgamer.policy.rules import check_actions
from ibgamer.world.actions import counted
from ibgamer.world.engine import WorldEngine
from ibgamer.world.model_engine import ModelWorldEngine, WorldPromptFile
from ibgamer.world.rules_engine import NAMES, RandomWorldEngine, RulesWorldEngine
from ibgamer.world.settings import WorldSettings
from ibgamer.world.world import World


class WorldRulesFile(Rules):
    kind: Literal["world-rules"] = "world-rules"


class _WorldKind(pydantic.BaseModel):
    kind: Literal["world-rules", "world-llm"] = "world-rules"


def load_engine(
    name: str = "rules", model: str | None = None, effort: str | None = None, base_url: str | None = None
) -> WorldEngine:
    """`rules`, `random`, a client such as `anthropic`, the name of a file in a library's `engines/`, or a file's path.

    The other arguments are for a model, and come before what its file says. No model is called yet.
    """
    word = name.lower()
    if word == "random":
        return RandomWorldEngine()
    if word == "rules":
        # Read only as rules, so that no file in the home can make the default call a model.
        return _rules_engine(word, _find("world-rules"))
    is_client = word in SPECS or word.startswith("command:")
    path = _find("world-llm" if is_client else name)
    if not is_client and read_yaml(path, _WorldKind).kind == "world-rules":
        return _rules_engine(path.stem, path)
    file = read_yaml(path, WorldPromptFile)
    chosen = file.complete(ModelChoice(name if is_client else None, model, effort, base_url))
    if chosen.engine is None:
        raise InputError(NO_PROVIDER.format(path=path))
    return ModelWorldEngine(connect(*astuple(chosen)), file)


def assign_engines(engines: Sequence[WorldEngine], population: int, count: int | None = None) -> list[WorldEngine]:
    """An engine for each inhabitant: `engines` in turn for the first `count`, and the default rules for the rest."""
    if count is not None and not engines:
        raise InputError("--count says how many inhabitants get --engine. Add an --engine, or use --population.")
    count = population if count is None else count
    if not len(engines) <= count <= population:
        raise InputError(
            f"Cannot give {counted(len(engines), 'engine')} to {count} of {counted(population, 'inhabitant')}. "
            "Each --engine needs one, and --count cannot pass --population."
        )
    assigned = [engines[who % len(engines)] for who in range(count if engines else 0)]
    return assigned if len(assigned) == population else assigned + [load_engine()] * (population - len(assigned))


def _rules_engine(name: str, path: Path) -> WorldEngine:
    rules = read_yaml(path, WorldRulesFile)
    check_actions(rules, NAMES, str(path))
    # Every inhabitant's state has the same fields, so any other name is a slip that would silently never match.
    known = list(World(WorldSettings.checked(population=1)).views[0].state)
    for field in sorted(fields_read(rules) - set(known)):
        raise InputError(f"{path}: an inhabitant has no {field!r}. {suggestion(field, [*known, *rules.params])}")
    return RulesWorldEngine(name, rules)


def _find(name: str) -> Path:
    return find_engine_file(name, built_in=("rules", "random", *SPECS))
