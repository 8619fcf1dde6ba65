"""`ibgamer.train`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Unpack

from ibgamer.adding import find_or_add
from ibgamer.api.choices import Browsing, GameName, Learning, checked, game_name, offline_if, options_of, pool_of
from ibgamer.training import training
from ibgamer.training.options import TrainingOptions
from ibgamer.training.training import Trained

__all__ = ["Trained", "train"]


def train(
    game: GameName,
    *,
    cluster: str | None = None,
    on_progress: Callable[[str], None] | None = None,
    **choices: Unpack[Learning],
) -> Trained:
    """Improve the game's policy. A candidate is kept only if it beats its parent on fresh seeds.

    `game` may also be an address, a page or its folder, which is added to the library if need be. What `add` is
    unsure of is then among the result's `remarks`.

    `choices` are the options of `ibgamer train`: coder, model, effort, base_url, start (for --from: a number, or
    "none"), minutes, episodes, seed, iterations, max_tokens, context, note, seconds, lag, workers, offline, mirror,
    refresh and headed.
    `on_progress` is told in words what the trainer is doing. `cluster` is the address of a Ray cluster to play on.
    """
    choices = checked(choices, Learning)
    flags = {name: value for name, value in choices.items() if name not in Browsing.__annotations__}
    options = TrainingOptions.of(**flags | {"lag": str(choices.get("lag") or 0)})
    tell = on_progress or (lambda _: None)
    options.check()
    with offline_if(choices):
        known = find_or_add(game_name(game), options_of(choices), tell)
        known.require_score()
        if unsettled := known.unsettled():
            tell(unsettled)
        with pool_of(choices, cluster=cluster) as pool:
            trained = training.train(pool, known.game, options, on_progress=lambda progress: tell(progress.stage))
    return replace(trained, remarks=(known.unsettled(), *trained.remarks)) if unsettled else trained
