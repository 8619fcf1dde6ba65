"""`ibgamer.train`."""

from collections.abc import Callable
from typing import Any, Unpack

from ibgamer.api.choices import Browsing, GameName, Learning, checked, game_of, offline_if, pool_of
from ibgamer.training import training
from ibgamer.training.runs import Training
from ibgamer.training.training import Trained, choose_coder

__all__ = ["Trained", "train"]


def train(
    game: GameName,
    *,
    cluster: str | None = None,
    on_progress: Callable[[str], None] | None = None,
    **choices: Unpack[Learning],
) -> Trained:
    """Improve the game's policy. A candidate is kept only if it beats its parent on fresh seeds.

    `choices` are the options of `ibgamer train`: coder, model, effort, base_url, start (for --from), minutes,
    iterations, max_tokens, note, seconds, lag, workers, offline, mirror, refresh and headed.
    `on_progress` is told in words what the trainer is doing. `cluster` is the address of a Ray cluster to play on.
    """
    choices = checked(choices, Learning)
    given: dict[str, Any] = {
        name: str(value) if name == "lag" else value
        for name, value in choices.items()
        if value is not None and name not in Browsing.__annotations__
    }
    given |= choose_coder(choices.get("coder"), choices.get("model"), choices.get("effort"))

    def tell(progress: training.Progress) -> None:
        if on_progress:
            on_progress(progress.stage)

    with offline_if(choices), pool_of(choices, cluster=cluster) as pool:
        return training.train(pool, game_of(game), Training().model_copy(update=given), tell)
