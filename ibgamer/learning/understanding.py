"""All that the learner makes of recorded play."""

from dataclasses import dataclass

from ibgamer.learning.experience import Experience, Floats
from ibgamer.learning.motion import Motion, fit_motion
from ibgamer.learning.path import Path
from ibgamer.learning.player import Player, find_camera, find_players
from ibgamer.learning.roles import Roles, find_roles, name_roles
from ibgamer.library.game import Action

Box = tuple[float, float, float, float]
# A kind that was seen no more often is as good as unseen.
_GLIMPSE = 20


@dataclass(frozen=True)
class Avatar:
    """The likeliest player that has a box: its path, how it moves, and what the other kinds are to it."""

    path: Path
    motion: Motion
    roles: Roles


@dataclass(frozen=True)
class Understanding:
    """What is known of a game. `screen` is where the raw input lies in the viewport, in fractions of that.

    `usual_action` is the one that blind play does best with."""

    seen: Experience
    actions: dict[str, Action]
    tick_ms: float
    screen: Box
    usual_action: int
    camera: Floats
    landmarks: list[int]
    players: list[Player]
    avatar: Avatar | None

    def looks(self, roles: dict[str, list[int]], other: str = "scenery") -> dict[str, list[str]]:
        """Roles as `watch` takes them. A kind with two roles takes the first, and what was never seen takes `other`."""
        rest = (
            {"scenery": [kind for kind, rows in self.seen.rows.items() if len(rows) > _GLIMPSE]}
            if other != "scenery"
            else {}
        )
        return name_roles(self.seen.looks, self.seen.kind_of_look, roles | rest, other)


def understand(
    seen: Experience, actions: dict[str, Action], tick_ms: float, screen: Box, usual_action: int
) -> Understanding:
    camera, landmarks = find_camera(seen, len(actions))
    players = find_players(seen, camera, len(actions))
    avatar = None
    if player := next((it for it in players if not seen.is_number(it.kind)), None):
        path = Path(seen, player, camera)
        roles = find_roles(path, fit_motion(path, actions))
        avatar = Avatar(path, fit_motion(path, actions, roles.carried), roles)
    return Understanding(seen, actions, tick_ms, screen, usual_action, camera, landmarks, players, avatar)
