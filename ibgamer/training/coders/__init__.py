"""Coders write candidates. One that needs no language model is a new file here, and an entry in `WITHOUT_LLM`."""

from collections.abc import Callable

from ibgamer import settings
from ibgamer.library.game import Game
from ibgamer.library.history import Version
from ibgamer.llm import Client, connect
from ibgamer.training.coders.coder import Coder
from ibgamer.training.coders.learn import LearnCoder
from ibgamer.training.coders.llm import LlmCoder
from ibgamer.training.coders.search import SearchCoder
from ibgamer.training.options import LEARN, TrainingOptions, parent_of

# Each is made from the game and the first parent, and raises an InputError if it cannot work on them.
WITHOUT_LLM: dict[str, Callable[[Game, Version | None], Coder]] = {
    SearchCoder.name: SearchCoder,
    LearnCoder.name: LearnCoder,
}


def uses_llm(options: TrainingOptions) -> bool:
    return options.coder.lower() not in WITHOUT_LLM


def client_for(options: TrainingOptions) -> Client | None:
    return connect(options.coder, options.model, options.effort, options.base_url) if uses_llm(options) else None


def make_coder(game: Game, options: TrainingOptions) -> Coder:
    parent = parent_of(game, options.parent) if options.parent else None
    client = client_for(options)
    return LlmCoder(client) if client else WITHOUT_LLM[options.coder.lower()](game, parent)


def choose_coder(
    coder: str | None, model: str | None, effort: str | None, has_parent: bool = True
) -> dict[str, str | None]:
    """The coder, model and effort: as given, or from the settings. Saved ones apply only to the saved coder."""
    coder = coder or settings.get("IBGAMER_CODER") or (SearchCoder.name if has_parent else LEARN)
    saved = settings.saved()
    chosen = {"model": model, "effort": effort}
    for name, value in chosen.items():
        setting = settings.get(f"IBGAMER_{name.upper()}")
        foreign = setting == getattr(saved, name) and (saved.coder or coder).lower() != coder.lower()
        chosen[name] = value or (None if foreign else setting)
    return chosen | {"coder": coder}
