"""From a bare page to a game.yaml: `locate` it, `probe` it, perhaps `ask_coder`, and `save` the draft."""

from ibgamer.adding.coding import ask_coder
from ibgamer.adding.draft import Draft
from ibgamer.adding.places import Place, locate
from ibgamer.adding.probing import probe, quick_game
from ibgamer.adding.saving import Added, save

__all__ = ["Added", "Draft", "Place", "ask_coder", "locate", "probe", "quick_game", "save"]
