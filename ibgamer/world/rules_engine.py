"""The engines that need no model: a rules file, and random play."""

import threading

from ibgamer.policy import Rules, to_python
from ibgamer.world.actions import KINDS, STEPS, WAIT, WorldAction, short_text
from ibgamer.world.engine import ActionChoice, WorldEngine
from ibgamer.world.views import InhabitantView

# A rule names an action and nothing more, so `say` comes as two set phrases, and a trade has set terms.
NAMES = ("wait", "north", "east", "south", "west", "paint", "tell", "warn", "sell", "buy", "accept")
LOT_CELLS = 8
LOT_PRICE = 16
WARNING = "Keep off my land!"
RANDOM_STEPS_PER_DEGREE = 0.1

_BARE: dict[str, WorldAction] = {kind: WorldAction(kind) for kind in KINDS if kind not in ("say", "sell", "buy")}
_RANDOM_STEPS = [ActionChoice(WorldAction(step), "A whim: the temperature is above 0.") for step in STEPS]


def action_for(name: str, view: InhabitantView) -> WorldAction:
    """The action that one of NAMES stands for. An offer goes to the nearest neighbour."""
    if name in _BARE:
        return _BARE[name]
    state = view.state
    if name == "warn":
        return WorldAction("say", WARNING)
    if name == "tell":
        food = state["known_food"]
        return WorldAction("say", f"Food at {state['x'] + food['dx']},{state['y'] + food['dy']}.") if food else WAIT
    nearest = state["neighbour"] and state["neighbour"]["id"]
    return WorldAction("sell" if name == "sell" else "buy", to=nearest, cells=LOT_CELLS, price=LOT_PRICE)


class RulesWorldEngine(WorldEngine):
    def __init__(self, name: str, rules: Rules) -> None:
        self.name = name
        self._decide = to_python(rules, NAMES)
        self._reasons: dict[int | None, str] = {None: "No rule matched."}
        for index, rule in enumerate(rules.rules):
            self._reasons[index] = short_text(f"Rule {index + 1}: {rule.why or rule.when or 'always'}")

    def decide(self, view: InhabitantView, stop: threading.Event) -> ActionChoice:
        if temperature := view.scene.settings.temperature:
            # The low digits of `luck`, so that a random step does not stand in for the rules that fire on low luck.
            draw = view.state["luck"] * 1000 % 1 / (temperature * RANDOM_STEPS_PER_DEGREE)
            if draw < 1:
                return _RANDOM_STEPS[int(draw * len(_RANDOM_STEPS))]
        decision = self._decide(view.state)
        return ActionChoice(action_for(NAMES[decision.action], view), self._reasons[decision.rule])


class RandomWorldEngine(WorldEngine):
    name = "random"

    def decide(self, view: InhabitantView, stop: threading.Event) -> ActionChoice:
        return ActionChoice(action_for(NAMES[int(view.state["luck"] * len(NAMES))], view), "Chance.")
