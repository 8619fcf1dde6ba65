"""A view as text: what a model is shown, and what a person reads when they ask what an inhabitant saw."""

import numpy as np

from ibgamer.world import trade
from ibgamer.world.actions import counted
from ibgamer.world.canvas import NOBODY, OUTSIDE
from ibgamer.world.settings import FULL_ENERGY
from ibgamer.world.views import InhabitantView

LEGEND = "@ you, P person, * food, + your land, # another's land, . free, ~ off the canvas"
UNDERFOOT = {"mine": "your own cell", "free": "a free cell", "rival": "another's cell"}
PLACES = {
    "food": "Nearest food",
    "known_food": "Food last seen or heard of",
    "free": "A free cell toward home",
    "home": "Your home",
}


def describe(view: InhabitantView) -> str:
    scene, state, body = view.scene, view.state, view.body
    lines = [
        f"Turn {scene.turn + 1}. You are at {body.x},{body.y}, on {UNDERFOOT[state['here']]}.",
        f"Energy {body.energy:.1f} of {FULL_ENERGY:g}. You own {counted(body.land, 'cell')}.",
        f"Around you, with north up ({LEGEND}):",
        *_map(view),
    ]
    for key, label in PLACES.items():
        if (place := state[key]) and not (key == "known_food" and state["food"]):
            lines.append(f"{label}: {_way(view, place['dx'], place['dy'])}.")
    for other in view.neighbours():
        seen = scene.bodies[other]
        way = _way(view, seen.x - body.x, seen.y - body.y)
        means = f"energy {seen.energy:.0f}, {counted(seen.land, 'cell')}"
        lines.append(f"In sight: {scene.personas[other].name}, {way}, {means}.")
    lines += [f"{scene.personas[speaker].name} says {text!r}." for speaker, text in view.heard]
    if offer := view.offer:
        lines.append(f"{scene.personas[offer.sender].name} offers to {offer.kind} {trade.terms(offer)}.")
    if view.memory:
        lines += ["You remember:", *(f"- turn {turn}: {event}" for turn, event in view.memory)]
    if view.note:
        lines.append(f"Your note: {view.note!r}")
    return "\n".join(lines)


def _map(view: InhabitantView) -> list[str]:
    scene, me = view.scene, view.persona.id
    owner, occupant, food = (view.around(grid) for grid in (scene.owner, scene.occupant, scene.food))
    layers = [owner == OUTSIDE, occupant == me, occupant >= 0, food > 0, owner == me, owner == NOBODY]
    return [" ".join(row) for row in np.select(layers, list("~@P*+."), "#")]


def _way(view: InhabitantView, dx: int, dy: int) -> str:
    legs = [f"{abs(dx)} {'east' if dx > 0 else 'west'}"] if dx else []
    legs += [f"{abs(dy)} {'south' if dy > 0 else 'north'}"] if dy else []
    return f"{' and '.join(legs) or 'here'} (at {view.body.x + dx},{view.body.y + dy})"
