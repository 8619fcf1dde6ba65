"""All that recorded play shows of a game."""

from dataclasses import dataclass

import numpy as np

from ibgamer.engines import BlindEngine
from ibgamer.library.game import Action
from ibgamer.survey.boxes import Box
from ibgamer.survey.mechanics.experience import Experience, Floats
from ibgamer.survey.mechanics.motion import Motion, fit_motion
from ibgamer.survey.mechanics.path import Path
from ibgamer.survey.mechanics.payoffs import action_payoffs
from ibgamer.survey.mechanics.player import Player, find_camera, find_players
from ibgamer.survey.mechanics.roles import Roles, find_roles, name_roles

# A kind that was seen no more often is as good as unseen.
_GLIMPSE = 20
_CLEAR_PAYOFF = 2


@dataclass(frozen=True)
class Avatar:
    """The likeliest player that has a box: its path, how it moves, and what the other kinds are to it."""

    path: Path
    motion: Motion
    roles: Roles


@dataclass(frozen=True)
class Understanding:
    """What is known of a game. `screen` is where the raw input lies in the viewport, in fractions of that.

    `usual_action` is the one that blind play does best with, once in `usual_ticks`, or else one whose `payoffs`
    stand out. `seen` is the play `as_recorded`, with the player told apart from its twins."""

    seen: Experience
    actions: dict[str, Action]
    tick_ms: float
    screen: Box
    usual_action: int
    usual_ticks: int
    payoffs: Floats
    camera: Floats
    landmarks: list[int]
    players: list[Player]
    avatar: Avatar | None
    as_recorded: Experience

    def box_in(self, row: int, size: tuple[int, int]) -> Floats:
        """An object's left, top, right and bottom in a screenshot of this size."""
        seen, (corner, extent) = self.seen, np.reshape(self.screen, (2, 2)) * size
        centre, half = np.array([seen.x[row], seen.y[row]]), np.array([seen.w[row], seen.h[row]]) / 2
        return np.ravel(corner + np.array([centre - half, centre + half]) * extent / (seen.width, seen.height))

    def named(self, roles: dict[str, list[str]]) -> dict[str, list[str]]:
        """Roles as `watch` takes them, from each one's looks. The rest is scenery."""
        numbers = {look: number for number, look in enumerate(self.seen.looks)}
        listed = {role: [numbers[look] for look in looks] for role, looks in roles.items()}
        return name_roles(self.seen.looks, np.arange(len(numbers)), listed, "scenery")

    def looks(self, roles: dict[str, list[int]], other: str = "scenery") -> dict[str, list[str]]:
        """Roles as `watch` takes them. A kind with two roles takes the first, and what was never seen takes `other`."""
        rest = (
            {"scenery": [kind for kind, rows in self.seen.rows.items() if len(rows) > _GLIMPSE]}
            if other != "scenery"
            else {}
        )
        return name_roles(self.seen.looks, self.seen.kind_of_look, roles | rest, other)


def understand(
    seen: Experience, actions: dict[str, Action], tick_ms: float, screen: Box, blind: BlindEngine | None = None
) -> Understanding:
    camera, landmarks = find_camera(seen, len(actions))
    players = find_players(seen, camera, len(actions))
    avatar, recorded = None, seen
    if player := next((it for it in players if not seen.is_number(it.kind)), None):
        seen = player.way.with_twins(seen, player.kind)
        path = Path(seen, player, camera)
        roles = find_roles(path, fit_motion(path, actions))
        avatar = Avatar(path, fit_motion(path, actions, roles.carried), roles)
    payoffs = action_payoffs(seen, len(actions))
    paying = int(payoffs.argmax()) if payoffs.max() > _CLEAR_PAYOFF else 0
    usual = (blind.action, blind.ticks) if blind and blind.action else (paying, 1)
    return Understanding(seen, actions, tick_ms, screen, *usual, payoffs, camera, landmarks, players, avatar, recorded)
