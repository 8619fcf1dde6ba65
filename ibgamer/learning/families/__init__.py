"""The families of policies. Each turns an understanding into proposals, the likeliest first."""

from itertools import zip_longest

from ibgamer.learning.families import attraction, boards, grid, lookahead, pointing, steering, timing
from ibgamer.learning.families.proposal import Proposal
from ibgamer.survey.mechanics.understanding import Understanding

FAMILIES = (boards, lookahead, grid, steering, pointing, attraction, timing)


def propose(known: Understanding) -> list[Proposal]:
    """Every family's proposals, by turns, so that a short list has the best of each."""
    turns = zip_longest(*(family.propose(known) for family in FAMILIES))
    return list({it.policy.hash: it for turn in turns for it in turn if it}.values())
