"""A game's definition while it is being worked out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ibgamer.adding.location import Location
from ibgamer.library.game import Definition, Game


@dataclass(frozen=True)
class Guess:
    """An entry of game.yaml with the evidence for it, and what the user should look into."""

    value: Any
    reason: str = ""
    doubt: str = ""


@dataclass(frozen=True)
class GameDraft:
    """The `entries` of a game.yaml so far, with `reasons` and `doubts` by the same keys. `given` ones are no guesses.

    `screenshot` is a PNG of the game after `start`, and `texts` are what it says. `scripts` are the addresses of the
    page's files. All text in here may be the page's own, so treat it as untrusted.
    """

    location: Location
    entries: Mapping[str, Any] = field(default_factory=dict)
    given: tuple[str, ...] = ()
    reasons: Mapping[str, str] = field(default_factory=dict)
    doubts: Mapping[str, str] = field(default_factory=dict)
    screenshot: bytes = field(default=b"", repr=False)
    texts: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()

    @property
    def definition(self) -> Definition:
        return self.location.define(self.entries)

    @property
    def game(self) -> Game:
        return self.location.game(self.definition)

    def guessing(self, key: str, guess: Guess) -> "GameDraft":
        """With this guess, unless the entry was given."""
        if key in self.given:
            return self
        return replace(
            self,
            entries=_with(self.entries, key, guess.value),
            reasons=_with(self.reasons, key, guess.reason or None),
            doubts=_with(self.doubts, key, guess.doubt or None),
        )

    def doubting(self, key: str, doubt: str | None) -> "GameDraft":
        return replace(self, doubts=_with(self.doubts, key, doubt))

    def giving(self, entries: Mapping[str, Any], reason: str = "") -> "GameDraft":
        """With these entries in place of any guesses, or an InputError if one of them is not valid."""
        draft = replace(self, given=tuple(key for key in self.given if key not in entries))
        for key, value in entries.items():
            draft = draft.guessing(key, Guess(value, reason))
        self.location.define(draft.entries)
        return replace(draft, given=(*draft.given, *entries))


def _with(values: Mapping[str, Any], key: str, value: object) -> dict[str, Any]:
    return {name: each for name, each in {**values, key: value}.items() if each is not None}
