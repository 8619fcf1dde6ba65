"""Tells one screen of a game from another, such as its menu from its play, by what stays on show."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ibgamer.survey import words
from ibgamer.survey.probe import PageView

_CELLS = 64
_STEADY_SHARE = 0.3
_REPLACED_SHARE = 0.4


def plain(text: str) -> str:
    """A text without what changes while it stays the same text: its numbers, and the end that is still being typed."""
    return re.sub(r"\d+", "0", text)[:40]


@dataclass(frozen=True)
class Screen:
    """What some views have on show. For `marks` and their kinds, see page/perception/marks.js.

    `cues` are what says that play has not begun: a prompt, a start button, or the name of a menu's scene.
    """

    marks: frozenset[int]
    texts: frozenset[str]
    cues: frozenset[str]

    @classmethod
    def of(cls, views: Sequence[PageView], share: float = _STEADY_SHARE) -> "Screen":
        """What at least that share of the views have."""
        marks = Counter(mark for view in views for mark in view.marks)
        texts = Counter(text for view in views for text in {plain(each.text) for each in view.texts})
        cues = Counter(cue for view in views for cue in _cues(view))
        least = share * len(views)
        return cls(*(frozenset(key for key, n in each.items() if n >= least) for each in (marks, texts, cues)))  # type: ignore[arg-type]

    @property
    def kinds(self) -> frozenset[int]:
        return frozenset(mark // _CELLS for mark in self.marks)

    @property
    def wording(self) -> frozenset[str]:
        """The texts that have words."""
        return frozenset(text for text in self.texts if re.search(r"[^\W\d]{2}", text))

    @property
    def has_score(self) -> bool:
        labels = (text for text in self.texts if len(text) < 20 and words.SCORE.search(text))
        return any(not words.NO_SCORE.search(text) and not words.WON.search(text) for text in labels)

    def __and__(self, other: "Screen") -> "Screen":
        return Screen(self.marks & other.marks, self.texts & other.texts, self.cues & other.cues)

    def likeness(self, other: "Screen") -> float:
        """From 0 to 1, how much the two have in common."""
        one, two = self.kinds | self.cues, other.kinds | other.cues
        return len(one & two) / len(one | two) if one | two else 1


@dataclass(frozen=True)
class Change:
    """What went from a screen: `marks`, the share of its `kinds`, `texts` and `cues`. `new` is the share that came.

    It `shows_score` if a score came where there was none.
    """

    marks: frozenset[int]
    kinds: float
    texts: frozenset[str]
    cues: frozenset[str]
    new: float
    shows_score: bool = False

    @classmethod
    def between(cls, steady: Screen, before: Screen, after: Screen) -> "Change":
        """`steady` is what would still be there, and `before` all that was ever there."""
        kinds = len(steady.kinds - after.kinds) / max(1, len(steady.kinds))
        new = len(after.kinds - before.kinds) / max(1, len(after.kinds))
        return cls(
            steady.marks - after.marks,
            kinds,
            steady.wording - after.texts,
            steady.cues - after.cues,
            new,
            after.has_score > before.has_score,
        )

    @property
    def is_major(self) -> bool:
        return bool(self.cues) or self.shows_score or self.kinds >= _REPLACED_SHARE

    def __bool__(self) -> bool:
        return self.is_major or bool(self.texts) or (self.kinds > 0 and len(self.marks) >= 2) or self.new > 0.5


def _cues(view: PageView) -> set[str]:
    texts = (each.text for each in view.texts if not words.END.search(each.text))
    asking = (plain(text) for text in texts if words.PROMPT.search(text) or is_begin_label(text))
    sprites = (name for name, _ in view.sprites if words.MENU.search(name) and not name.startswith(("#", ".")))
    return {*asking, *sprites, *filter(words.MENU.search, view.scenes)}


def is_begin_label(text: str) -> bool:
    """Whether it reads as a button that leads towards play."""
    return (
        "name" not in text.lower()
        and len(text.split()) <= 3
        and len(text) < 24
        and bool(words.BEGIN.search(text))
        and not words.ASIDE.search(text)
    )
