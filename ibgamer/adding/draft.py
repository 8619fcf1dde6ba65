"""A game's definition while it is being worked out."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

from ibgamer.adding.location import Location
from ibgamer.library.game import Definition, Game

Verdict = Literal["ready", "unsure", "unplayable"]

_READS_TEXT = re.compile(r"ibgamer\s*\.(number|shows|texts)")


@dataclass(frozen=True)
class Candidate:
    """A possible `value` for an entry of game.yaml, the `reason` for it, and some `values` that it took in play."""

    value: Any
    reason: str
    values: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Guess:
    """An entry of game.yaml with the evidence for it, what the user should look into, and the likeliest values."""

    value: Any
    reason: str = ""
    doubt: str = ""
    candidates: tuple[Candidate, ...] = ()


@dataclass(frozen=True)
class GameDraft:
    """The `entries` of a game.yaml so far, with `reasons` and `doubts` by the same keys.

    `given` entries are no guesses, and `kept` ones are an earlier `add`'s. `cause` says why the game is unplayable.
    `screenshot` is a PNG of decision 0, and `texts` are what it says. `later_screenshots` are of "play" and the "end".
    `scripts` are the addresses of the page's files. All text in here may be the page's own, so treat it as untrusted.
    """

    location: Location
    entries: Mapping[str, Any] = field(default_factory=dict)
    given: tuple[str, ...] = ()
    reasons: Mapping[str, str] = field(default_factory=dict)
    doubts: Mapping[str, str] = field(default_factory=dict)
    candidates: Mapping[str, tuple[Candidate, ...]] = field(default_factory=dict)
    kept: tuple[str, ...] = ()
    cause: str = ""
    has_bitmap_text: bool = False
    screenshot: bytes = field(default=b"", repr=False)
    later_screenshots: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    texts: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()

    @property
    def definition(self) -> Definition:
        reads_text = _READS_TEXT.search(f"{self.entries.get('score')} {self.entries.get('over')}")
        return self.location.define({**self.entries, "bitmap_text": bool(self.has_bitmap_text and reads_text)})

    @property
    def verdict(self) -> Verdict:
        """A game can be played and trained without a goal."""
        return "unplayable" if self.cause else "unsure" if self.doubts.keys() - {"goal"} else "ready"

    @property
    def game(self) -> Game:
        return self.location.game(self.definition)

    def is_settled(self, *keys: str) -> bool:
        """Whether these entries need not be looked for."""
        return all(key in self.given or key in self.kept for key in keys)

    def candidates_json(self) -> dict[str, list[dict[str, Any]]]:
        return {key: [asdict(each) for each in self.candidates.get(key, ())] for key in ("start", "score", "over")}

    def guessing(self, key: str, guess: Guess) -> "GameDraft":
        """With this guess, unless the entry is settled."""
        if self.is_settled(key):
            return self
        return replace(
            self,
            entries=_with(self.entries, key, guess.value),
            reasons=_with(self.reasons, key, guess.reason or None),
            doubts=_with(self.doubts, key, guess.doubt or None),
            candidates=_with(self.candidates, key, guess.candidates or self.candidates.get(key)),
        )

    def doubting(self, key: str, doubt: str | None) -> "GameDraft":
        return replace(self, doubts=_with(self.doubts, key, doubt))

    def giving(self, entries: Mapping[str, Any], reason: str = "") -> "GameDraft":
        """With these entries in place of any guesses, or an InputError if one of them is not valid."""
        given, kept = (tuple(key for key in keys if key not in entries) for keys in (self.given, self.kept))
        draft = replace(self, given=given, kept=kept)
        for key, value in entries.items():
            draft = draft.guessing(key, Guess(value, reason))
        self.location.define(draft.entries)
        return replace(draft, given=(*draft.given, *entries))


def _with(values: Mapping[str, Any], key: str, value: object) -> dict[str, Any]:
    return {name: each for name, each in {**values, key: value}.items() if each is not None}
