"""What a coder that learns by playing has found out about a game so far."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from ibgamer.errors import printable
from ibgamer.formats import Model

_MAX_FACT_LENGTH = 500


def _one_line(fact: object) -> object:
    """A fact may quote the page, whose text can hold line breaks, terminal escapes and half characters."""
    return " ".join(printable(fact[:_MAX_FACT_LENGTH]).split()) if isinstance(fact, str) else fact


class Discovery(Model):
    """`facts` are sentences, such as "The player is the red square."

    Each point of `curve` is the fraction of the budget that was spent, and the best mean so far on tuning seeds. The
    coder chose by those means, so they show its progress and are no result.
    """

    format: Literal[1] = 1
    facts: list[Annotated[str, BeforeValidator(_one_line)]] = Field(default_factory=list)
    curve: list[tuple[float, float]] = Field(default_factory=list)


class NothingFoundError(Exception):
    """A coder has no candidate to write, which ends the run. The message says which of its steps failed."""
