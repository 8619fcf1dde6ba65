"""The `learn` coder."""

import random
from dataclasses import replace

from ibgamer.errors import PolicyError
from ibgamer.learning import showing
from ibgamer.learning.families import propose
from ibgamer.learning.families.proposal import Proposal
from ibgamer.library.game import Game, Read
from ibgamer.library.history import Version
from ibgamer.policy import Policy
from ibgamer.runtime import Job
from ibgamer.runtime.plan import FRAME_MS
from ibgamer.survey.mechanics.experience import Experience
from ibgamer.survey.mechanics.understanding import Understanding, understand
from ibgamer.training.coders.coder import RoundInProgress
from ibgamer.training.collecting import Collector
from ibgamer.training.discovery import Discovery, NothingFoundError
from ibgamer.training.evaluator import Evaluator
from ibgamer.training.gate import Candidate
from ibgamer.training.racing import race
from ibgamer.training.screening import screen

# Shares of what is left of the budget when a round begins.
_EXPLORING_SHARE, _LEARNING_SHARE = 0.12, 0.4
_MOST_PASSES = 4
_RIVALS, _MOST_SCREENED = 6, 3
# A policy that looks ahead decides sooner if it looks less far.
_SHORTER = (0.7, 0.45)


class LearnCoder:
    """Writes a policy from nothing but play: it records, fits, races what the families propose, and does so again."""

    name = "learn"

    def __init__(self, game: Game, parent: Version | None) -> None:
        self._collector: Collector | None = None
        self._leader: Proposal | None = None
        self._curve: list[tuple[float, float]] = []
        self._tried: dict[str, Proposal] = {}
        # What each of this round's proposals was written from, by its policy's hash.
        self._understood: dict[str, Understanding] = {}
        self._shown: Policy | None = None

    def gather_evidence(self, current: RoundInProgress) -> None:
        """It gathers as it goes, since each better policy sees more of the game."""

    def propose(self, current: RoundInProgress) -> Candidate:
        evaluator, rng, budget = current.evaluator, current.rng, current.evaluator.budget
        began, left = budget.spent, min(budget.left, 10 * budget.minute)
        until = began + _LEARNING_SHARE * left
        collector = self._collector = self._collector or Collector(evaluator)
        if not collector.recordings or not current.parent:
            collector.explore(rng, began + _EXPLORING_SHARE * left)
        # With no version yet, the candidate that came nearest goes on.
        verdicts = [each for each in current.run.rounds if each.policy and each.verdict.outcome == "inconclusive"]
        holder = current.parent or (verdicts[-1].policy if verdicts else None)
        self._understood, self._shown = {}, None
        winners, pass_cost = list[tuple[Policy, Proposal | None]](), 0.0
        for number in range(_MOST_PASSES):
            if number and budget.spent + pass_cost > until:
                break
            pass_began = budget.spent
            if holder:
                collector.watch(holder, rng)
            known = self._understand(evaluator, collector)
            if proposals := self._new_proposals(known, holder, rng):
                winners = self._race(current, known, proposals, holder, until) + winners
                holder = winners[0][0] if winners else holder
            elif not holder:
                raise NothingFoundError(_why_nothing(known))
            pass_cost = budget.spent - pass_began
        return self._first_that_passes(current, winners)

    def _first_that_passes(self, current: RoundInProgress, winners: list[tuple[Policy, Proposal | None]]) -> Candidate:
        """The best winner that decides quickly enough, or else the parent, for the tuner."""
        for policy, proposal in winners[:_MOST_SCREENED]:
            horizon_ms = policy.params.get("horizon_ms")
            shorter = (
                [policy.with_params({"horizon_ms": share * horizon_ms}) for share in _SHORTER] if horizon_ms else []
            )
            for each in [policy, *shorter]:
                if _passes(current.evaluator, each):
                    self._leader = proposal or self._leader
                    self._show_facts(current, policy)
                    return Candidate(each, self.name, proposal.summary if proposal else "Tuned the params.")
        if not current.parent:
            raise PolicyError("None of the policies that it wrote plays without error and decides in under 1 ms.")
        self._show_facts(current, current.parent)
        return Candidate(current.parent, self.name, "Tuned the params.")

    def _understand(self, evaluator: Evaluator, collector: Collector) -> Understanding:
        if not any(len(it.objects) for it in collector.recordings):
            raise NothingFoundError(
                "The learner saw no objects in play. Check `perception` and `start` with: "
                f"ibgamer inspect {evaluator.game.reference}"
            )
        evaluator.progress("finding the player, the dangers and the rewards")
        plan = evaluator.plan.with_policy(None)
        actions, tick_ms = dict(plan.game.definition.actions), plan.tick_frames * FRAME_MS
        return understand(Experience(collector.recordings), actions, tick_ms, collector.screen, evaluator.blind_play())

    def _new_proposals(self, known: Understanding, holder: Policy | None, rng: random.Random) -> list[Proposal]:
        """At first all. Later the leader's design, fitted again, the likeliest of its family, and some at random."""
        proposals, leader = propose(known), self._leader
        if not (leader and holder):
            return [it for it in proposals if it.policy.hash not in self._tried]
        family = [it for it in proposals if it.family == leader.family]
        same = [_with_params_of(holder, it) for it in family if it.design == leader.design]
        rivals = [
            *same[:1],
            *family[:2],
            *rng.sample(family, min(2, len(family))),
            *rng.sample(proposals, len(proposals)),
        ]
        fresh = {it.policy.hash: it for it in rivals if it.policy.hash not in {*self._tried, holder.hash}}
        return list(fresh.values())[:_RIVALS]

    def _race(
        self,
        current: RoundInProgress,
        known: Understanding,
        proposals: list[Proposal],
        holder: Policy | None,
        until: float,
    ) -> list[tuple[Policy, Proposal | None]]:
        """The finalists among the proposals and the holder, the best first. A first parent has no proposal."""
        evaluator = current.evaluator
        self._tried |= {it.policy.hash: it for it in proposals}
        self._understood |= {it.policy.hash: known for it in proposals}
        evaluator.progress("racing the policies that it wrote")
        finalists = race(evaluator, [it.policy for it in proposals], current.rng, until, holder)
        if finalists:
            best, mean = finalists[0]
            self._leader = self._tried.get(best.hash, self._leader)
            self._show_mean(current, mean)
            self._show_facts(current, best)
        return [(policy, self._tried.get(policy.hash)) for policy, _ in finalists]

    def _show_mean(self, current: RoundInProgress, mean: float) -> None:
        budget, before = current.evaluator.budget, current.run.discovery or Discovery()
        # A resumed run has a budget of its own, and so begins the curve again.
        self._curve.append((round(budget.spent / budget.total, 4), round(mean, 3)))
        current.run.save_discovery(Discovery(facts=before.facts, curve=self._curve))

    def _show_facts(self, current: RoundInProgress, policy: Policy) -> None:
        """Show what that policy takes for what. It is one of this round's proposals, or an earlier candidate."""
        if policy == self._shown:
            return
        self._shown, run = policy, current.run
        if known := self._understood.get(policy.hash):
            proposal = self._tried[policy.hash]
            found = Discovery(facts=[*showing.facts(known, proposal.roles), proposal.summary], curve=self._curve)
            run.save_discovery(found, self._picture(current.evaluator, known, proposal))
        else:
            run.restore_discovery(max(number for number, it in run.policies.items() if it == policy))

    def _picture(self, evaluator: Evaluator, known: Understanding, winner: Proposal) -> bytes | None:
        if not self._collector or isinstance(evaluator.game.definition.perception, Read):
            return None  # The fields of a `read` have no place on the screen.
        tick = showing.fullest_tick(known, winner.roles)
        episode, index = int(known.seen.episode[tick]), int(known.seen.index[tick])

        def screenshot(job: Job) -> bytes:
            (session := evaluator.pool.session(replace(job, paint=True))).run(index)
            return session.screenshot()

        png = evaluator.pool.map(screenshot, [self._collector.jobs[episode]])[0]
        return showing.picture(png, known, winner.roles, tick)


def _with_params_of(source: Policy, proposal: Proposal) -> Proposal:
    shared = {name: value for name, value in source.params.items() if name in proposal.policy.params}
    return replace(proposal, policy=proposal.policy.with_params(shared))


def _passes(evaluator: Evaluator, policy: Policy) -> bool:
    try:
        screen(evaluator, policy)
    except PolicyError:
        return False
    return True


def _why_nothing(known: Understanding) -> str:
    played = f"{known.seen.ticks:,} decisions of random play"
    if not known.players:
        return f"The learner found no player: in {played}, the actions moved nothing, and no moment to act paid."
    return f"The learner found a player in {played}, but no way to play that fits how it moves."
