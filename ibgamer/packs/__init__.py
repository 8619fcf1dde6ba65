"""Lists the library, and moves games between libraries.

Out: `pack_games`, then `write_pack` or `publishing.push`. In: `read_pack` or `hub.fetch`, then `preview` to show the
user, then `install`. The two Hub modules are imported by name, since the Hub's client is slow to load.
"""

from ibgamer.packs.archive import read_pack, write_pack
from ibgamer.packs.catalog import Shown, Summary, list_games, show, summarise
from ibgamer.packs.installing import Installed, install, removable, remove
from ibgamer.packs.pack import Pack
from ibgamer.packs.packing import Packed, own_games, pack_games, shipped_games
from ibgamer.packs.previews import Preview, preview

__all__ = [
    "Installed",
    "Pack",
    "Packed",
    "Preview",
    "Shown",
    "Summary",
    "install",
    "list_games",
    "own_games",
    "pack_games",
    "preview",
    "read_pack",
    "removable",
    "remove",
    "shipped_games",
    "show",
    "summarise",
    "write_pack",
]
