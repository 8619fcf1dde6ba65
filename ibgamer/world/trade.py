"""Land for energy. Both sides must agree, and a trade makes neither land nor energy."""

import numpy as np

from ibgamer.world.actions import WorldAction, counted
from ibgamer.world.canvas import Canvas
from ibgamer.world.inhabitants import Inhabitant, Offer
from ibgamer.world.settings import FULL_ENERGY, MAX_CELLS_TRADED


def propose(sender: Inhabitant, receiver: Inhabitant, action: WorldAction) -> str:
    name = receiver.persona.name
    if not (0 <= action.cells <= MAX_CELLS_TRADED and 0 <= action.price <= FULL_ENERGY):
        return f"made no offer: a trade is of 0 to {MAX_CELLS_TRADED} cells, for 0 to {FULL_ENERGY:g} energy"
    if receiver.offer:
        return f"made no offer: {name} already has one"
    offer = Offer(sender.persona.id, action.kind, action.cells, action.price)
    if reason := why_impossible(offer, *parties(offer, sender, receiver)):
        return f"made no offer: {reason}"
    receiver.offer = offer
    return f"offered to {offer.kind} {terms(offer)} {'to' if offer.kind == 'sell' else 'from'} {name}"


def parties(offer: Offer, sender: Inhabitant, receiver: Inhabitant) -> tuple[Inhabitant, Inhabitant]:
    """The seller and the buyer."""
    return (sender, receiver) if offer.kind == "sell" else (receiver, sender)


def why_impossible(offer: Offer, seller: Inhabitant, buyer: Inhabitant) -> str | None:
    if not (seller.alive and buyer.alive):
        return "the other side has died"
    if seller.land < offer.cells:
        return f"{seller.persona.name} has too little land"
    if buyer.energy <= offer.price:
        return f"{buyer.persona.name} has too little energy"
    if seller.energy + offer.price > FULL_ENERGY:
        return f"{seller.persona.name} cannot hold that much energy"
    return None


def transfer(offer: Offer, seller: Inhabitant, buyer: Inhabitant, canvas: Canvas) -> None:
    """Carry out a trade. The buyer gets the seller's cells that lie nearest its own home."""
    ys, xs = np.nonzero(canvas.owner == seller.persona.id)
    home_x, home_y = buyer.persona.home
    nearest = np.argsort((xs - home_x) ** 2 + (ys - home_y) ** 2, kind="stable")[: offer.cells]
    canvas.owner[ys[nearest], xs[nearest]] = buyer.persona.id
    seller.land -= offer.cells
    buyer.land += offer.cells
    seller.energy += offer.price
    buyer.energy -= offer.price


def terms(offer: Offer) -> str:
    return f"{counted(offer.cells, 'cell')} for {offer.price:g} energy"
