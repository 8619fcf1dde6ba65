"""From an engine's name to the engine."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import pydantic

from ibgamer.errors import InputError, suggestion
from ibgamer.formats import parse_yaml, read_text, read_yaml
from ibgamer.library.engine_files import find_engine_file
from ibgamer.llm import SPECS, connect
from ibgamer.policy import Rules, fields_read
from ibgamer.policy.rules import check_actions
from ibgamer.world.actions import counted
from ibgamer.world.engine import Engine
from ibgamer.world.model_engine import ModelEngine, ModelFile
from ibgamer.world.rules_engine import NAMES, RandomEngine, RulesEngine
from ibgamer.world.settings import Settings
from ibgamer.world.world import World


class RulesFile(Rules):
    kind: Literal["world-rules"] = "world-rules"


class _Heading(pydantic.BaseModel):
    kind: Literal["world-rules", "world-llm"] = "world-rules"


def load_engine(
    name: str = "rules", model: str | None = None, effort: str | None = None, base_url: str | None = None
) -> Engine:
    """`rules`, `random`, a client such as `anthropic`, the name of a file in a library's `engines/`, or a file's path.

    The other arguments are for a model, and come before what its file says. No model is called yet.
    """
    word = name.lower()
    if word == "random":
        return RandomEngine()
    if word == "rules":
        # Read only as rules, so that no file in the home can make the default call a model.
        return _rules_engine(word, _find("world-rules"))
    is_client = word in SPECS or word.startswith("command:")
    path = _find("world-llm" if is_client else name)
    if not is_client and parse_yaml(read_text(path), _Heading, str(path)).kind == "world-rules":
        return _rules_engine(path.stem, path)
    file = read_yaml(path, ModelFile)
    provider = name if is_client else file.provider
    if provider is None:
        raise InputError(f"{path} names no provider. Add `provider: anthropic` or `provider: openai` to your copy.")
    if file.provider in (None, provider.lower()):  # Or one provider's key would go to the other's server.
        model, effort, base_url = model or file.model, effort or file.effort, base_url or file.base_url
    return ModelEngine(connect(provider, model, effort, base_url), file)


def deal(engines: Sequence[Engine], population: int, count: int | None = None) -> list[Engine]:
    """An engine for each inhabitant: `engines` in turn for the first `count`, and the default rules for the rest."""
    if count is not None and not engines:
        raise InputError("--count says how many inhabitants get --engine. Add an --engine, or use --population.")
    count = population if count is None else count
    if not len(engines) <= count <= population:
        raise InputError(
            f"Cannot give {counted(len(engines), 'engine')} to {count} of {counted(population, 'inhabitant')}. "
            "Each --engine needs one, and --count cannot pass --population."
        )
    dealt = [engines[who % len(engines)] for who in range(count if engines else 0)]
    return dealt if len(dealt) == population else dealt + [load_engine()] * (population - len(dealt))


def _rules_engine(name: str, path: Path) -> Engine:
    rules = read_yaml(path, RulesFile)
    check_actions(rules, NAMES, str(path))
    # Every inhabitant's state has the same fields, so any other name is a slip that would silently never match.
    known = list(World(Settings.checked(population=1)).views[0].state)
    for field in sorted(fields_read(rules) - set(known)):
        raise InputError(f"{path}: an inhabitant has no {field!r}. {suggestion(field, [*known, *rules.params])}")
    return RulesEngine(name, rules)


def _find(name: str) -> Path:
    return find_engine_file(name, built_in=("rules", "random", *SPECS))
