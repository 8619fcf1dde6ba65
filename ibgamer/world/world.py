"""The rules of the world: everyone's action goes in at once, and one turn comes out."""

import random
import re
from collections.abc import Mapping

from ibgamer.world import trade
from ibgamer.world.actions import STEPS, WAIT, WorldAction, short_text
from ibgamer.world.canvas import NOBODY, Canvas
from ibgamer.world.inhabitants import Inhabitant, new_inhabitant
from ibgamer.world.scene import Body, Event, WorldScene
from ibgamer.world.settings import FOOD_ENERGY, FULL_ENERGY, OVERPAINT_COST, PAINT_COST, WorldSettings
from ibgamer.world.views import InhabitantView, Vision

# Talk comes before moves, so that it reaches those whom the speaker saw.
PRIORITY = {"accept": 0, "sell": 1, "buy": 1, "say": 2, "paint": 3, **dict.fromkeys(STEPS, 4), "wait": 5}
FOOD_NEWS = re.compile(r"\bfood at \(?(\d{1,3}), ?(\d{1,3})\b", re.IGNORECASE)
TURNS_PER_HORIZON = 40


class World:
    """The simulation. `views` is what each living inhabitant sees now, by id; `step` plays their actions."""

    scene: WorldScene
    views: dict[int, InhabitantView]

    def __init__(self, settings: WorldSettings) -> None:
        self.settings = settings
        self._rng = random.Random(settings.seed)
        self._canvas = Canvas(settings, self._rng)
        self._vision = Vision(settings)
        self._turn = 0
        self._events: list[Event] = []
        self._all: list[Inhabitant] = []
        for number in range(settings.population):
            x, y = self._canvas.vacant_cell()
            self._canvas.occupant[y, x] = number
            self._canvas.food[y, x] = 0
            self._all.append(new_inhabitant(number, (x, y), settings.history, self._rng))
        self._personas = tuple(one.persona for one in self._all)
        self._look()

    def step(self, actions: Mapping[int, WorldAction]) -> dict[int, str]:
        """Play one turn, and say what came of each living inhabitant's action. One without an action waits."""
        self._turn += 1
        self._events = []
        # Within a priority, lots are drawn afresh each turn, so that no inhabitant is favoured.
        queue = sorted((PRIORITY[actions.get(who, WAIT).kind], self._rng.random(), who) for who in self.views)
        for one in self._all:
            one.heard, one.offer, one.bumped = (), None, False
        results = {}
        for _, _, who in queue:
            one, action = self._all[who], actions.get(who, WAIT)
            results[who] = self._act(one, action)
            one.memory.append((self._turn, results[who]))
            if action.note:
                one.note = short_text(action.note)
        for who in self.views:
            self._use_energy(self._all[who])
        self._canvas.grow()
        self._look()
        return results

    def _act(self, one: Inhabitant, action: WorldAction) -> str:
        match action.kind:
            case "wait":
                return "waited"
            case "paint":
                return self._paint(one)
            case "say":
                return self._say(one, short_text(action.text))
            case "sell" | "buy":
                return self._propose(one, action)
            case "accept":
                return self._accept(one)
        return self._move(one, action)

    def _move(self, one: Inhabitant, action: WorldAction) -> str:
        canvas, (dx, dy) = self._canvas, STEPS[action.kind]
        x, y = one.x + dx, one.y + dy
        if not canvas.contains(x, y):
            one.bumped = True
            return f"could not move {action.kind}: the canvas ends there"
        if (other := canvas.occupant.item(y, x)) != NOBODY:
            one.bumped = True
            return f"could not move {action.kind}: {self._personas[other].name} is there"
        canvas.occupant[one.y, one.x], canvas.occupant[y, x] = NOBODY, one.persona.id
        one.x, one.y = x, y
        if not canvas.food.item(y, x):
            return f"moved {action.kind}"
        canvas.food[y, x] = 0
        one.energy = min(FULL_ENERGY, one.energy + FOOD_ENERGY)
        return f"moved {action.kind} and ate"

    def _paint(self, one: Inhabitant) -> str:
        owner = self._canvas.owner.item(one.y, one.x)
        if owner == one.persona.id:
            return "did not paint: already owns this cell"
        cost = PAINT_COST if owner == NOBODY else OVERPAINT_COST
        if one.energy <= cost:
            return "did not paint: too little energy"
        self._canvas.owner[one.y, one.x] = one.persona.id
        one.energy -= cost
        one.land += 1
        if owner == NOBODY:
            return "painted a free cell"
        loser = self._all[owner]
        loser.land -= 1
        if self._sees(loser, one):
            loser.memory.append((self._turn, f"lost the cell at {one.x},{one.y} to {one.persona.name}"))
        return f"painted over {loser.persona.name}'s cell"

    def _say(self, one: Inhabitant, text: str) -> str:
        if not text:
            return "said nothing"
        one.last_spoke = self._turn
        news = FOOD_NEWS.search(text)
        place = (int(news[1]), int(news[2])) if news else None
        listeners = [self._all[other] for other in self.views[one.persona.id].neighbours()]
        for listener in listeners:
            listener.heard += ((one.persona.id, text),)
            listener.memory.append((self._turn, f"heard {one.persona.name} say {text!r}"))
            if place and self._canvas.contains(*place):
                listener.known_food = place
        self._events.append(Event("message", one.persona.id, None, text))
        return f"said {text!r}, heard by {len(listeners)}"

    def _propose(self, one: Inhabitant, action: WorldAction) -> str:
        one.last_spoke = self._turn
        if action.to is None or action.to not in self.views[one.persona.id].neighbours():
            return "made no offer: no such neighbour is in sight"
        return trade.propose(one, self._all[action.to], action)

    def _accept(self, one: Inhabitant) -> str:
        offer = self.views[one.persona.id].offer
        if not offer:
            return "had no offer to accept"
        sender = self._all[offer.sender]
        seller, buyer = trade.parties(offer, sender, one)
        if reason := trade.why_impossible(offer, seller, buyer):
            return f"could not trade: {reason}"
        trade.transfer(offer, seller, buyer, self._canvas)
        text = f"{seller.persona.name} sold {buyer.persona.name} {trade.terms(offer)}"
        sender.memory.append((self._turn, f"traded: {text}"))
        self._events.append(Event("trade", seller.persona.id, buyer.persona.id, text))
        return f"traded: {text}"

    def _use_energy(self, one: Inhabitant) -> None:
        one.energy -= self.settings.decay
        if one.energy > 0:
            return
        one.alive, one.energy, one.land = False, 0.0, 0
        self._canvas.occupant[one.y, one.x] = NOBODY
        self._canvas.owner[self._canvas.owner == one.persona.id] = NOBODY
        self._events.append(Event("death", one.persona.id, None, f"{one.persona.name} starved"))

    def _sees(self, one: Inhabitant, other: Inhabitant) -> bool:
        return max(abs(one.x - other.x), abs(one.y - other.y)) <= self.settings.radius

    def _look(self) -> None:
        canvas = self._canvas
        bodies = tuple([Body(one.x, one.y, one.energy, one.land, one.alive) for one in self._all])
        grids = canvas.owner.copy(), canvas.occupant.copy(), canvas.food.copy()
        self.scene = WorldScene(self.settings, self._turn, *grids, self._personas, bodies, tuple(self._events))
        living = [one for one in self._all if one.alive]
        for one in living:
            if one.horizon == (one.x, one.y) or (self._turn + one.persona.id) % TURNS_PER_HORIZON == 0:
                one.horizon = canvas.random_cell()
        self.views = self._vision.views(self.scene, living, self._rng)
