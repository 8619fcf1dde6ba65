"""The experiments that a coder may ask for, in `train` and over MCP.

They play practice seeds only, and show nothing of a game's source or of its game.yaml's expressions.
"""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Annotated

from pydantic import Field

from ibgamer.briefing.catalogue import describe_raw
from ibgamer.briefing.evidence import describe_rules
from ibgamer.briefing.failures import describe_decision
from ibgamer.briefing.leaks import audit_play
from ibgamer.briefing.sheets import opened, sheet
from ibgamer.engines import BlindEngine
from ibgamer.errors import IbgamerError, InputError
from ibgamer.library.game import Fraction, Read
from ibgamer.policy import Policy
from ibgamer.runtime import Episode, Job, Plan, Played, Pool, Trace
from ibgamer.runtime.blind_play import QUICK, find_blind_play
from ibgamer.survey.experiments import Runner
from ibgamer.survey.hindsight import find_intervention
from ibgamer.survey.inspecting import inspect
from ibgamer.survey.trace_table import trace_table
from ibgamer.survey.values import number
from ibgamer.survey.what_if import MAX_HELD_MS, check_trial, what_if
from ibgamer.training.draft import Draft
from ibgamer.training.evaluator import PRACTICE

TOOLS = ("play", "inspect", "try_action", "find_rescue")

Seed = Annotated[int, Field(ge=PRACTICE[0], le=PRACTICE[-1])]
Episodes = Annotated[int, Field(ge=1, le=len(PRACTICE))]
Rows = Annotated[int, Field(ge=1, le=60)]
HeldMs = Annotated[float, Field(ge=0, le=MAX_HELD_MS)]

_ENDINGS = {"over": "lost", "won": "won", "time": "reached the time limit"}
_RAW_LENGTH = 4000
_RESCUE_BUDGET = 40


class RequestError(IbgamerError):
    """A coder asked for something that cannot be done. It may be told why."""


@dataclass(frozen=True)
class Finding:
    """What an experiment showed, in words that a page may have had a say in, and perhaps in a PNG."""

    text: str
    image: bytes | None = field(default=None, repr=False)


class Workbench:
    """Plays a coder's `draft` under the conditions of `plan`, whose policy is the parent.

    The methods in TOOLS are the coder's tools, and their docstrings are what it reads. They raise a PolicyError or a
    RequestError for a fault of its own. No other error is for its eyes.
    """

    def __init__(
        self,
        pool: Pool,
        plan: Plan,
        on_progress: Callable[[str], None] = lambda _: None,
        blind_play: Callable[[], BlindEngine] | None = None,
    ) -> None:
        self._blind_play = blind_play or partial(find_blind_play, pool, plan, search=QUICK[0])
        self.draft = Draft()
        self._pool, self._parent, self._on_progress = pool, plan, on_progress
        self._played: dict[str, dict[int, Episode]] = {}
        self._worst_seed = PRACTICE[0]

    def play(self, episodes: Episodes = 8) -> Finding:
        """Play the draft on practice seeds. Gives each score beside the rival's, each rule's use, and the audit."""
        plan, seeds = self._plan(), PRACTICE[:episodes]
        ours, theirs = self._episodes(plan, seeds), self._episodes(self._rival, seeds)
        self._worst_seed = min(ours, key=lambda episode: (episode.score, episode.decisions)).seed
        played = Played(plan.game.id, None, tuple(ours), 0)
        rival = "the parent" if self._parent.policy else "blind play"
        lines = [
            f"Mean {number(played.mean)}, against {number(statistics.fmean(it.score for it in theirs))} for {rival}."
        ]
        lines += [
            f"seed {a.seed}: {_outcome(a)} ({rival}: {number(b.score)})" for a, b in zip(ours, theirs, strict=True)
        ]
        if plan.policy:
            took = f"{played.timing.p50 / 1000:g} ms (p99 {played.timing.p99 / 1000:g})"
            lines.append(f"A decision took {took}, with compiling and other programs' load, which the gate leaves out.")
        return Finding("\n".join(lines + describe_rules(plan, played, audit_play(self._pool, plan, ours))))

    def inspect(self, seed: Seed | None = None, decision: int = -1, last: Rows = 12, raw: bool = False) -> Finding:
        """Show the `last` decisions up to one as a table, with its screenshot, and with `raw` its raw input.

        `seed` is by default the worst of the last play. A negative `decision` counts from the episode's end.
        """
        plan, episode, index = self._moment(seed, decision)
        self._on_progress("inspecting the draft")
        found, perception = inspect(self._pool, plan, episode.seed, index), plan.game.definition.perception
        lines = [f"seed {episode.seed}: {_outcome(episode)}. In this table, rule 1 is rules[0]."]
        lines.append(trace_table(plan, episode.steps[: index + 1][-last:]))
        if raw and (seen := found.step.timestep.raw):
            kind = "read" if isinstance(perception, Read) else perception
            lines += [f"The raw input at decision {index}:", describe_raw(seen, kind, _RAW_LENGTH)]
        return Finding("\n".join(lines), sheet([(f"decision {index}", opened(found.screenshot))]))

    def try_action(
        self,
        action: str,
        seed: Seed | None = None,
        decision: int = 0,
        ms: HeldMs = 0,
        at: Annotated[list[Fraction], Field(min_length=2, max_length=2)] | None = None,
    ) -> Finding:
        """Take `action` at a decision, once or for `ms`. Gives what it changes in the raw input, and the new ending.

        `at` aims a pointer action, as x and y in fractions of the viewport.
        """
        try:
            check_trial(self._parent, action, ms)
        except InputError as error:
            raise RequestError(str(error)) from None
        plan, episode, index = self._moment(seed, decision)
        tried = what_if(self._runner(plan), episode.seed, index, action, ms, (at[0], at[1]) if at else None)
        lines = [
            f"seed {episode.seed} as played: {_outcome(episode)}.",
            f"With {action} at decision {index}, for {tried.ticks} in all, then played on: {_outcome(tried.episode)}.",
            "With no further input, the raw input differs from the idle action's in these entries:",
            tried.describe(),
        ]
        labels = (f"half a second after {label}" for label in (action, "idle"))
        return Finding("\n".join(lines), sheet(list(zip(labels, map(opened, tried.screenshots), strict=True))))

    def find_rescue(self, seed: Seed | None = None) -> Finding:
        """Search a lost episode for the latest change of one action that would have got past the loss."""
        plan, episode, _ = self._moment(seed, -1)
        if episode.ended != "over":
            raise RequestError(f"Seed {episode.seed} was not lost: {_outcome(episode)}.")
        change, searched = find_intervention(self._runner(plan), episode, _RESCUE_BUDGET)
        lost = f"seed {episode.seed}: {_outcome(episode)}."
        if not change:
            return Finding(f"{lost} No single change that was tried in its last {searched} decisions saved it.")
        chosen = describe_decision(episode.steps[change.index], plan.game.actions)
        rescue = f"{plan.game.actions[change.action]} at decision {change.index}, for {change.ticks} in all"
        table = trace_table(plan, episode.steps[max(0, change.index - 3) : change.index + 4])
        return Finding(f"{lost} It is saved by {rescue}, where it chose {chosen}. Rule 1 is rules[0].\n{table}")

    def policy(self) -> Policy:
        """The draft, with the parent's part where it has none."""
        return self.draft.policy(self._parent.game, self._parent.policy)

    @cached_property
    def _rival(self) -> Plan:
        """What the gate will have the draft beat."""
        if self._parent.policy:
            return self._parent
        return self._parent.with_policy(self._blind_play())

    def _plan(self) -> Plan:
        return self._parent.with_policy(self.policy()) if self.draft else self._parent

    def _runner(self, plan: Plan) -> Runner:
        return Runner(self._pool, plan, self._on_progress)

    def _episodes(self, plan: Plan, seeds: Sequence[int]) -> list[Episode]:
        """Those of the rival and of the present draft are kept."""
        ours = plan.policy.hash if plan.policy else plan.engine_name
        if plan.policy and plan.policy != self._parent.policy:
            lasting = (ours, "blind", self._parent.policy.hash if self._parent.policy else None)
            self._played = {key: played for key, played in self._played.items() if key in lasting}
        played = self._played.setdefault(ours, {})
        jobs = [Job(plan, seed, Trace(every=1)) for seed in seeds if seed not in played]
        played |= {each.seed: each for each in self._runner(plan).map("playing the draft", self._pool.episode, jobs)}
        return [played[seed] for seed in seeds]

    def _moment(self, seed: int | None, decision: int) -> tuple[Plan, Episode, int]:
        if seed is not None and seed not in PRACTICE:
            raise RequestError(f"The practice seeds are {PRACTICE[0]} to {PRACTICE[-1]}.")
        plan = self._plan()
        [episode] = self._episodes(plan, [self._worst_seed if seed is None else seed])
        if not -episode.decisions <= decision < episode.decisions:
            raise RequestError(f"Seed {episode.seed} has {episode.decisions} decisions, numbered from 0.")
        return plan, episode, decision % episode.decisions


def _outcome(episode: Episode) -> str:
    ending = f"{_ENDINGS[episode.ended]} after {episode.decisions} decisions, {episode.game_seconds:.1f} s"
    return f"score {number(episode.score)}, {ending}"
