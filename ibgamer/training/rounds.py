"""One round of training: pick a parent, have the coder write a candidate, tune it, and gate it."""

import math
import random

from ibgamer.errors import InputError, PolicyError
from ibgamer.library.history import Version
from ibgamer.policy import Policy
from ibgamer.policy.diff import diff
from ibgamer.training.coders import Coder, SearchCoder, Task
from ibgamer.training.evaluator import Bout, Evaluator, OutOfTimeError
from ibgamer.training.gate import PRACTICE, Candidate, Verdict, broken, gate
from ibgamer.training.parents import pick_parent
from ibgamer.training.runs import Round, Run
from ibgamer.training.submitting import TUNING_SECONDS, tuned
from ibgamer.training.tuning import NARROW, WIDE


class Rounds:
    """Where a run stands follows from its stored rounds alone, so a resumed run goes on as the first would have.

    The champion is the run's latest kept version. Every candidate must beat it, whatever it was written from.
    """

    def __init__(self, evaluator: Evaluator, run: Run, coder: Coder, first: Version | None) -> None:
        self._evaluator, self._run, self._coder, self._first = evaluator, run, coder, first
        self._searching = isinstance(coder, SearchCoder)
        self._suited: dict[str | None, float] = {}
        self._practice: dict[int, tuple[float, ...]] = {}

    @property
    def champion(self) -> Version | None:
        kept = [each.verdict.version for each in self._run.rounds if each.verdict.kept]
        return self._evaluator.game.history.version(kept[-1]) if kept else self._first

    @property
    def needs_repair(self) -> bool:
        last = self._run.rounds[-1] if self._run.rounds else None
        return bool(last and last.verdict.outcome == "broken" and not last.repair and not self._searching)

    def play_next(self) -> Round:
        number, champion = len(self._run.rounds) + 1, self.champion
        chance = random.Random(f"{self._run.training.seed} {number}")
        parent_cost = self._suit(champion.policy if champion else None)
        repaired = self._run.rounds[-1] if self.needs_repair else None
        base = repaired.base if repaired else self._pick_base(chance)
        task = Task(number, self._policy_of(base), champion.record.regression_seeds if champion else (), repaired)

        candidate = None
        try:
            candidate = self._run.tuned(number) or self._coder.write(task)
        except (InputError, PolicyError) as error:
            if self._run.reply(number) is None:
                raise  # The fault is not in a reply, so no repair can mend it.
            verdict = broken(error)
        else:
            candidate, verdict = self._judge(number, candidate, parent_cost, chance)

        policy = candidate.policy if candidate else None
        return Round(
            number=number,
            base=base,
            repair=repaired is not None,
            why=candidate.why if candidate else "",
            diff=diff(champion.policy if champion else None, policy) if policy else "",
            verdict=verdict,
            policy=policy if verdict.outcome != "broken" else None,
        )

    def _judge(
        self, number: int, candidate: Candidate, cost: float, chance: random.Random
    ) -> tuple[Candidate, Verdict]:
        try:
            if self._run.tuned(number) is None:
                # A search has nothing else to spend time on. It looks far and near by turns.
                seconds = (
                    max(2 * TUNING_SECONDS, self._evaluator.seconds_left / 3) if self._searching else TUNING_SECONDS
                )
                step = NARROW if self._searching and number % 2 == 0 else WIDE
                candidate = tuned(self._evaluator, candidate, cost, seconds, chance, step)
                self._run.keep_tuned(number, candidate)
        except PolicyError as error:
            return candidate, broken(error)
        except OutOfTimeError:
            return candidate, Verdict("inconclusive", "Time ran out before the gate.")
        champion = self.champion
        if self._searching and champion and candidate.policy.hash == champion.policy.hash:
            return candidate, Verdict("inconclusive", f"The tuner found no better numbers than v{champion.number}'s.")
        return candidate, gate(self._evaluator, candidate, champion)

    def _suit(self, policy: Policy | None) -> float:
        """Fit the conditions to a new champion. Gives the wall time of one of its episodes."""
        key = policy.hash if policy else None
        if key not in self._suited:
            self._evaluator.progress("measuring the parent")
            episodes = self._evaluator.suit(policy, PRACTICE)
            self._suited[key] = self._evaluator.episode_seconds
            self._practice = {self._champion_round(): tuple(episode.score for episode in episodes)}
        return self._suited[key]

    def _champion_round(self) -> int:
        return max((each.number for each in self._run.rounds if each.verdict.kept), default=0)

    def _pick_base(self, chance: random.Random) -> int:
        if self._searching or self.champion is None:
            return self._champion_round()
        first = {0: self._first.policy} if self._first else {}
        policies = first | {each.number: each.policy for each in self._run.rounds if each.policy}
        for number in policies.keys() - self._practice.keys():
            self._evaluator.progress("ranking the parents")
            self._practice[number] = tuple(self._evaluator.scores([Bout(policies[number], seed) for seed in PRACTICE]))
        sound = {number: scores for number, scores in self._practice.items() if min(scores) > -math.inf}
        return pick_parent(sound, self._champion_round(), chance)

    def _policy_of(self, number: int) -> Policy | None:
        if number:
            return self._run.rounds[number - 1].policy
        return self._first.policy if self._first else None
