"""What a coder is."""

import random
from dataclasses import dataclass
from typing import Protocol

from ibgamer.policy import Policy
from ibgamer.training.evaluator import Evaluator
from ibgamer.training.gate import Candidate
from ibgamer.training.runs import TrainingRun


@dataclass
class RoundInProgress:
    """The round that a coder works on. All its episodes go through `evaluator`, and all its randomness is `rng`'s.

    `base` is the round that the candidate is written from, and `repair` says that it mends the last, broken one.
    """

    run: TrainingRun
    evaluator: Evaluator
    number: int
    rng: random.Random
    base: int
    repair: bool = False

    @property
    def parent(self) -> Policy | None:
        return self.run.policies.get(self.base)


class Coder(Protocol):
    """Writes the candidates that training tunes and gates."""

    name: str

    def gather_evidence(self, current: RoundInProgress) -> None:
        """Play what it needs to see. It may change `current.base` and `current.repair`."""

    def propose(self, current: RoundInProgress) -> Candidate:
        """Write a candidate. Raises a PolicyError, worded for the coder, if what it wrote is no policy.

        A NothingFoundError, worded for the user, ends the run.
        """
