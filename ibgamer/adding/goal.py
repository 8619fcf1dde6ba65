"""Drafts a game's goal from its own instructions."""

import re
from collections.abc import Sequence

from ibgamer.adding.draft import Guess
from ibgamer.adding.readings import quoted
from ibgamer.survey import words

_MAX_LENGTH = 600
_CREDIT = re.compile(
    r"©|copyright|\b(made|created|written|code|music|art|game) by\b|^by\b|https?:|www\.|@", re.IGNORECASE
)


def guess_goal(description: str, lines: Sequence[str]) -> Guess:
    """From the page's description, and the sentences among the lines that it showed on the way to play."""
    sentences = [
        line
        for line in dict.fromkeys([" ".join(description.split()), *lines])
        if len(re.findall(r"[^\W\d]{2,}", line)) >= 3 or (len(line) > 8 and not line.isascii())
        if not _CREDIT.search(line) and not (len(line) < 32 and words.PROMPT.search(line))
    ]
    # A line that is typed letter by letter has been seen in many lengths.
    whole = [line for line in sentences if not any(other != line and other.startswith(line) for other in sentences)]
    if not whole:
        return Guess(None, "", "Say with --goal what the player should do. A coder reads it.")
    text = "".join(filter(str.isprintable, " ".join(whole)))[:_MAX_LENGTH]
    return Guess(f"Score as much as you can. The page says: {quoted(text)}", "Drafted from the page's own words.")
