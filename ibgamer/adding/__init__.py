"""From a bare page to a game.yaml: `locate` it, `guess_definition`, perhaps `ask_coder`, and `save` the draft."""

from ibgamer.adding.coder import ask_coder
from ibgamer.adding.draft import GameDraft
from ibgamer.adding.guessing import guess_definition, quick_game
from ibgamer.adding.known import KnownGame, find_known, find_or_add
from ibgamer.adding.limit import DEFAULT_MINUTES, Limit
from ibgamer.adding.location import Location, locate
from ibgamer.adding.saving import Added, save

__all__ = [
    "DEFAULT_MINUTES",
    "Added",
    "GameDraft",
    "KnownGame",
    "Limit",
    "Location",
    "ask_coder",
    "find_known",
    "find_or_add",
    "guess_definition",
    "locate",
    "quick_game",
    "save",
]
