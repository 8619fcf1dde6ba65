"""A policy that a coder is still writing."""

from dataclasses import dataclass

from ibgamer.errors import InputError, PolicyError
from ibgamer.formats import parse_yaml
from ibgamer.library.game import Game
from ibgamer.policy import Policy, Rules


@dataclass(frozen=True)
class Draft:
    """The text of an extractor and of a rules file. A part that is None is the parent's."""

    extractor: str | None = None
    rules: str | None = None

    def __bool__(self) -> bool:
        return bool(self.extractor or self.rules)

    def revised(self, newer: "Draft") -> "Draft":
        return Draft(newer.extractor or self.extractor, newer.rules or self.rules)

    def policy(self, game: Game, parent: Policy | None) -> Policy:
        """Raises a PolicyError, worded for the coder, if the parts make no policy for the game."""
        try:
            extractor = self.extractor or (parent.extractor if parent else None)
            rules = parse_yaml(self.rules, Rules, "rules.yaml") if self.rules else parent.rules if parent else None
            if extractor is None or rules is None:
                raise PolicyError("A first policy needs both an extractor, in JavaScript, and rules, in YAML.")
            policy = Policy(extractor, rules.model_copy(update={"extractor": None}))
            policy.check(game.actions, "rules.yaml")
        except InputError as error:
            raise PolicyError(str(error)) from None
        return policy
