"""The engine that follows a version's rules."""

from collections.abc import Sequence

from ibgamer.engines.engine import Observation
from ibgamer.policy import Decision, Rules, to_python


class RulesEngine:
    """The rules compiled to Python, for the host loop. The page loop runs the same rules as JavaScript."""

    def __init__(self, rules: Rules, actions: Sequence[str]) -> None:
        self._decide = to_python(rules, actions)

    def decide(self, observation: Observation) -> Decision:
        return self._decide(observation.state)
