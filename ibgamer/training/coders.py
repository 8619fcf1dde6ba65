"""Coders write candidates: `search` hands the parent to the tuner, and a language model rewrites it."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from ibgamer.briefing import Attempt, Evidence, gather, repair_prompt, write_brief
from ibgamer.errors import PolicyError
from ibgamer.formats import parse_yaml
from ibgamer.llm import Client, ModelError, Prompt, Reply, code_blocks, estimate_tokens
from ibgamer.llm.client import DEFAULT_TIMEOUT
from ibgamer.policy import Policy, Rules
from ibgamer.training.evaluator import Evaluator
from ibgamer.training.gate import PRACTICE, Candidate
from ibgamer.training.runs import Round, Run

SEARCH = "search"
MAX_REPLY_TOKENS = 32_000
_LEAST_REPLY_TOKENS = 2000
_RETRY_PAUSES_S = (2, 20)
_MAX_WHY_LENGTH = 400
_UNFINISHED = {"cut off": "The reply was cut off before its code ended. Write less.", "refused": "The model refused."}


class OutOfTokensError(Exception):
    """The next prompt and its reply would not fit in what is left."""


@dataclass(frozen=True)
class Task:
    """Round `number` improves on `parent`, or repairs the round that is `broken`."""

    number: int
    parent: Policy | None
    regression_seeds: Sequence[int] = ()
    broken: Round | None = None


class Coder(Protocol):
    def write(self, task: Task) -> Candidate:
        """Raises an InputError or a PolicyError, worded for the coder, if what it wrote is no policy."""


class SearchCoder:
    def write(self, task: Task) -> Candidate:
        if task.parent is None:
            raise PolicyError("There is no policy to tune.")
        return Candidate(task.parent, SEARCH, "Tuned the params.")


class ModelCoder:
    """`on_tokens` is told how many the reply in progress has cost so far."""

    def __init__(self, client: Client, evaluator: Evaluator, run: Run, on_tokens: Callable[[int], None]) -> None:
        self._client, self._evaluator, self._run, self._on_tokens = client, evaluator, run, on_tokens
        self._evidence: dict[tuple[str | None, float], Evidence] = {}

    def write(self, task: Task) -> Candidate:
        reply = self._run.reply(task.number) or self._ask(task.number, self._prompt(task))
        blocks, earlier = code_blocks(reply.text), self._broken_text(task)
        if reply.ended != "complete" and not (blocks.javascript and blocks.yaml):
            raise PolicyError(_UNFINISHED[reply.ended])
        if not blocks.javascript and not blocks.yaml:
            raise PolicyError("The reply holds no ```javascript block and no ```yaml block.")
        extractor = (
            blocks.javascript or code_blocks(earlier).javascript or (task.parent.extractor if task.parent else None)
        )
        text = blocks.yaml or code_blocks(earlier).yaml
        rules = parse_yaml(text, Rules, "rules.yaml") if text else task.parent.rules if task.parent else None
        if extractor is None or rules is None:
            raise PolicyError("A first policy needs both a ```javascript block and a ```yaml block.")
        policy = Policy(extractor, rules.model_copy(update={"extractor": None}))
        policy.check(self._evaluator.game.actions, "rules.yaml")
        return Candidate(policy, self._client.name, _why(earlier or reply.text))

    def _broken_text(self, task: Task) -> str:
        reply = self._run.reply(task.broken.number) if task.broken else None
        return reply.text if reply else ""

    def _prompt(self, task: Task) -> Prompt:
        evaluator = self._evaluator
        key = (task.parent.hash if task.parent else None, evaluator.plan.seconds)
        if key not in self._evidence:
            seeds = list(dict.fromkeys([*task.regression_seeds, *PRACTICE]))
            self._evidence[key] = gather(
                evaluator.pool, evaluator.plan.with_policy(task.parent), seeds, evaluator.progress
            )
        attempts = [_attempt(each) for each in self._run.rounds if each is not task.broken]
        prompt = write_brief(self._evidence[key], self._run.training.note, attempts).prompt
        return repair_prompt(prompt, self._broken_text(task), task.broken.verdict.reason) if task.broken else prompt

    def _ask(self, number: int, prompt: Prompt) -> Reply:
        sent = estimate_tokens(prompt)
        room = self._run.training.max_tokens - self._run.tokens - sent
        if room < _LEAST_REPLY_TOKENS:
            raise OutOfTokensError(f"The next brief is about {sent:,} tokens, which --max-tokens has no room for.")
        self._run.keep_prompt(number, prompt)
        try:
            reply = self._ask_patiently(prompt, min(room, MAX_REPLY_TOKENS), lambda got: self._on_tokens(sent + got))
            # Half a character cannot be stored.
            self._run.keep_reply(number, reply := replace(reply, text=reply.text.encode(errors="replace").decode()))
        finally:
            self._on_tokens(0)
        return reply

    def _ask_patiently(self, prompt: Prompt, cap: int, on_tokens: Callable[[int], None]) -> Reply:
        pauses = list(_RETRY_PAUSES_S)
        while True:
            self._evaluator.progress(f"asking {self._client.name}")
            try:
                return self._client.ask(prompt, cap, on_tokens, min(DEFAULT_TIMEOUT, self._evaluator.seconds_left))
            except ModelError as error:
                self._evaluator.progress()
                if not (error.retryable and pauses):
                    raise
                for _ in range(pauses.pop(0) * 4):
                    self._evaluator.progress(f"waiting to ask again: {error}")
                    time.sleep(0.25)


def _attempt(played: Round) -> Attempt:
    verdict = played.verdict
    stripped = [f"The guard stripped: {', '.join(verdict.stripped)}."] if verdict.stripped else []
    outcome = f"Kept as v{verdict.version}." if verdict.kept else "Not kept."
    return Attempt(played.why, played.diff, " ".join([outcome, verdict.reason, *stripped, *verdict.flags]))


def _why(text: str) -> str:
    """The prose before the code."""
    prose = re.split(r"```|~~~", re.sub(r"(?is)^.*</think(ing)?>", "", text), maxsplit=1)[0]
    return " ".join("".join(char if char.isprintable() else " " for char in prose).split())[:_MAX_WHY_LENGTH]
