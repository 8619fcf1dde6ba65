"""The limit to speed: the share of some episodes' time that goes to the game's own JavaScript."""

from collections.abc import Iterable
from typing import Any

from ibgamer.runtime import Job, Plan, Pool

_SAMPLE_US = 500


def game_share(pool: Pool, plan: Plan, seeds: Iterable[int]) -> float:
    """By V8's sampling profiler, page loads included. A call to the browser counts for whoever made it."""
    tab = pool.session(Job(plan, 0))._tab
    tab.command("Profiler.enable")
    tab.command("Profiler.setSamplingInterval", interval=_SAMPLE_US)
    tab.command("Profiler.start")
    for seed in seeds:
        pool.episode(Job(plan, seed))
    profile = tab.command("Profiler.stop")["profile"]
    tab.command("Profiler.disable")
    return share_of(profile["nodes"])


def share_of(nodes: list[dict[str, Any]]) -> float:
    """`nodes` are a profile's call tree. Our scripts have no address, and the browser's functions no line."""
    by_id, waiting, hits = {node["id"]: node for node in nodes}, [(nodes[0], False)], 0
    for node, called_by_game in waiting:
        frame = node["callFrame"]
        is_games = frame["url"].startswith("http") or (called_by_game and frame["lineNumber"] < 0)
        hits += node["hitCount"] * is_games
        waiting += [(by_id[child], is_games) for child in node.get("children", ())]
    return hits / int(sum(node["hitCount"] for node in nodes))
