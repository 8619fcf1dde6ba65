"""What has been made of a page so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from ibgamer.adding.places import Place
from ibgamer.library.game import Definition

Value = TypeVar("Value")


@dataclass(frozen=True)
class Guess(Generic[Value]):
    """An entry of game.yaml with the evidence for it, and what the user should look into."""

    value: Value
    reason: str = ""
    doubt: str = ""


@dataclass(frozen=True)
class Draft:
    """`entries` are those of game.yaml; the `given` ones are no guesses. `reasons` and `doubts` go by the same keys.

    `screenshot` is a PNG of the game after `start`, and `texts` are what it says. `scripts` are the addresses of the
    page's files. All text in here may be the page's own, so treat it as untrusted.
    """

    place: Place
    entries: Mapping[str, Any] = field(default_factory=dict)
    given: tuple[str, ...] = ()
    reasons: Mapping[str, str] = field(default_factory=dict)
    doubts: Mapping[str, str] = field(default_factory=dict)
    screenshot: bytes = field(default=b"", repr=False)
    texts: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()

    @property
    def definition(self) -> Definition:
        return self.place.define(self.entries)

    def guessing(self, key: str, guess: Guess[Any]) -> "Draft":
        """With this guess, unless the entry was given."""
        if key in self.given:
            return self
        return replace(
            self,
            entries=_with(self.entries, key, guess.value),
            reasons=_with(self.reasons, key, guess.reason or None),
            doubts=_with(self.doubts, key, guess.doubt or None),
        )

    def doubting(self, key: str, doubt: str | None) -> "Draft":
        return replace(self, doubts=_with(self.doubts, key, doubt))

    def giving(self, entries: Mapping[str, Any], reason: str = "") -> "Draft":
        """With these entries in place of any guesses, or an InputError if one of them is not valid."""
        draft = replace(self, given=tuple(key for key in self.given if key not in entries))
        for key, value in entries.items():
            draft = draft.guessing(key, Guess(value, reason))
        self.place.define(draft.entries)
        return replace(draft, given=(*draft.given, *entries))


def _with(values: Mapping[str, Any], key: str, value: object) -> dict[str, Any]:
    return {name: each for name, each in {**values, key: value}.items() if each is not None}
