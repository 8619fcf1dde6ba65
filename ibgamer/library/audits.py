"""What the audit measured of a policy, and whether a version decides in its extractor."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from ibgamer.formats import Model

MARK = "decides in its extractor"
# How a flag begins if it earns the mark. Packs carry flags, so this is part of format 1.
DECIDING = f"It {MARK}"


class Explanation(Model):
    """A field of the state, and the `share` of the decisions that follow from it alone."""

    field: str
    share: float = Field(ge=0, le=1)


class Audit(Model):
    """How little of the deciding is left to the rules, over so many `decisions`.

    `commonest` is the share of the commonest action. `threshold` is the number whose threshold gives the most of them,
    and `extreme` the field that does by its highest or lowest across the actions. `weights` are the rules' weights that
    the extractor reads. `flags` are the warnings.
    """

    decisions: int
    commonest: float = Field(ge=0, le=1)
    threshold: Explanation | None = None
    extreme: Explanation | None = None
    weights: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()

    def describe(self) -> str:
        parts = [f"{self.commonest:.0%} are the commonest action"]
        for found, how in ((self.threshold, "a threshold on"), (self.extreme, "the best across the actions of")):
            parts += [f"{found.share:.0%} follow from {how} `{found.field}`"] if found else []
        read = ", ".join(self.weights) or "none"
        return (
            f"Of {self.decisions:,} decisions, {'; '.join(parts)}. Of the rules' weights, the extractor reads {read}."
        )


class AuditsFile(Model):
    """A game's audits, by the content hash of the policy."""

    format: Literal[1] = 1
    audits: dict[str, Audit] = Field(default_factory=dict)


def earns_mark(flags: Sequence[str]) -> bool:
    return any(flag.startswith(DECIDING) for flag in flags)


def reads_weights(names: Sequence[str]) -> str:
    return f"{DECIDING}, which reads the rules' weights: {', '.join(names)}. Report the facts, and let the rules weigh."
