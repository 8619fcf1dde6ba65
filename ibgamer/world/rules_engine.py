"""The engines that need no model: a rules file, and chance."""

import threading

from ibgamer.policy import Rules, to_python
from ibgamer.world.actions import KINDS, STEPS, WAIT, Action, plain
from ibgamer.world.engine import Choice
from ibgamer.world.sight import View

# A rule names an action and nothing more, so `say` comes as two set phrases, and a trade has set terms.
NAMES = ("wait", "north", "east", "south", "west", "paint", "tell", "warn", "sell", "buy", "accept")
LOT_CELLS = 8
LOT_PRICE = 16
WARNING = "Keep off my land!"
WHIMS_PER_DEGREE = 0.1

_BARE: dict[str, Action] = {kind: Action(kind) for kind in KINDS if kind not in ("say", "sell", "buy")}
_WHIMS = [Choice(Action(step), "A whim: the temperature is above 0.") for step in STEPS]


def named(name: str, view: View) -> Action:
    """The action that one of NAMES stands for. An offer goes to the nearest neighbour."""
    if name in _BARE:
        return _BARE[name]
    state = view.state
    if name == "warn":
        return Action("say", WARNING)
    if name == "tell":
        food = state["known_food"]
        return Action("say", f"Food at {state['x'] + food['dx']},{state['y'] + food['dy']}.") if food else WAIT
    nearest = state["neighbour"] and state["neighbour"]["id"]
    return Action("sell" if name == "sell" else "buy", to=nearest, cells=LOT_CELLS, price=LOT_PRICE)


class RulesEngine:
    def __init__(self, name: str, rules: Rules) -> None:
        self.name = name
        self._decide = to_python(rules, NAMES)
        self._reasons: dict[int | None, str] = {None: "No rule matched."}
        for index, rule in enumerate(rules.rules):
            self._reasons[index] = plain(f"Rule {index + 1}: {rule.why or rule.when or 'always'}")

    def most_tokens(self, view: View) -> int:
        return 0

    def decide(self, view: View, stop: threading.Event) -> Choice:
        if temperature := view.scene.settings.temperature:
            # The low digits of `luck`, so that a whim does not stand in for the rules that fire on low luck.
            draw = view.state["luck"] * 1000 % 1 / (temperature * WHIMS_PER_DEGREE)
            if draw < 1:
                return _WHIMS[int(draw * len(_WHIMS))]
        decision = self._decide(view.state)
        return Choice(named(NAMES[decision.action], view), self._reasons[decision.rule])


class RandomEngine:
    name = "random"

    def most_tokens(self, view: View) -> int:
        return 0

    def decide(self, view: View, stop: threading.Event) -> Choice:
        return Choice(named(NAMES[int(view.state["luck"] * len(NAMES))], view), "Chance.")
