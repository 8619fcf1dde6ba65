"""The coder that has a language model rewrite a policy from a brief."""

import math
import random
import re
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ibgamer.briefing import Attempt, Evidence, gather, repair_prompt, write_brief
from ibgamer.errors import InputError, PolicyError
from ibgamer.formats import parse_yaml
from ibgamer.llm import Client, ModelError, Prompt, Reply, code_blocks, estimate_tokens
from ibgamer.llm.client import DEFAULT_TIMEOUT
from ibgamer.llm.replies import one_line
from ibgamer.policy import Policy, Rules
from ibgamer.training.coders.coder import RoundInProgress
from ibgamer.training.evaluator import PRACTICE
from ibgamer.training.gate import Candidate
from ibgamer.training.runs import Round

_MAX_REPLY_TOKENS, _MIN_REPLY_TOKENS = 32_000, 2000
_RETRY_PAUSES_S = (2, 20)
_MAX_WHY_LENGTH = 400
_PARENTS = 4
_UNFINISHED = {"cut off": "The reply was cut off before its code ended. Write less.", "refused": "The model refused."}


class LlmCoder:
    """Asks a model for each candidate, and once more to repair a broken one. A stored reply is reused."""

    def __init__(self, client: Client) -> None:
        self.name, self._client = client.name, client
        self._evidence: dict[tuple[str | None, float], Evidence] = {}

    def gather_evidence(self, current: RoundInProgress) -> None:
        run, evaluator, policies = current.run, current.evaluator, current.run.policies
        if run.needs_repair:
            current.repair, current.base = True, run.rounds[-1].base
        elif run.best:
            scores = {number: evaluator.practice_scores(policy) for number, policy in policies.items()}
            sound = {number: each for number, each in scores.items() if min(each) > -math.inf}
            current.base = pick_parent(sound, run.best_round, current.rng)
        if _key(current) not in self._evidence and not run.reply(current.number):
            seeds = list(dict.fromkeys([*(run.best.record.regression_seeds if run.best else ()), *PRACTICE]))
            plan = evaluator.plan.with_policy(current.parent)
            self._evidence[_key(current)] = gather(evaluator.pool, plan, seeds, evaluator.progress)

    def propose(self, current: RoundInProgress) -> Candidate:
        run = current.run
        broken = run.reply(current.number - 1) if current.repair else None
        broken_text = broken.text if broken else ""
        reply = run.reply(current.number) or self._ask(current, self._prompt(current, broken_text))
        try:
            policy = _parse_policy(reply, broken_text, current.parent)
            policy.check(run.game.actions, "rules.yaml")
        except InputError as error:
            raise PolicyError(str(error)) from None
        return Candidate(policy, self.name, _why(broken_text or reply.text))

    def _prompt(self, current: RoundInProgress, broken_text: str) -> Prompt:
        rounds = current.run.rounds
        attempts = [_attempt(each) for each in (rounds[:-1] if current.repair else rounds)]
        prompt = write_brief(self._evidence[_key(current)], current.run.options.note, attempts).prompt
        return repair_prompt(prompt, broken_text, rounds[-1].verdict.reason) if current.repair else prompt

    def _ask(self, current: RoundInProgress, prompt: Prompt) -> Reply:
        """Ask, with pauses and retries if the service fails, and store the prompt and the reply."""
        run, evaluator, pauses = current.run, current.evaluator, list(_RETRY_PAUSES_S)
        cap, sent = run.tokens.reply_cap(prompt, _MAX_REPLY_TOKENS, _MIN_REPLY_TOKENS), estimate_tokens(prompt)
        run.save_prompt(current.number, prompt)

        def on_tokens(received: int) -> None:
            run.tokens_in_flight = sent + received
            evaluator.progress()

        while True:
            evaluator.progress(f"asking {self.name}")
            try:
                reply = self._client.ask(prompt, cap, on_tokens, min(DEFAULT_TIMEOUT, evaluator.budget.seconds_left))
                break
            except ModelError as error:
                evaluator.progress()
                if not (error.retryable and pauses):
                    raise
                for _ in range(pauses.pop(0) * 4):
                    evaluator.progress(f"waiting to ask again: {error}")
                    time.sleep(0.25)
            finally:
                run.tokens_in_flight = 0
        reply = replace(reply, text=reply.text.encode(errors="replace").decode())  # Half a character cannot be stored.
        run.save_reply(current.number, reply)
        return reply


def pick_parent(scores: Mapping[int, Sequence[float]], best: int, rng: random.Random) -> int:
    """Draw a round to write from, each as often as it tops a seed: an overall loser may still hold a good idea.

    `scores` has each round's scores on the same seeds. Round `best` is always drawn from and wins ties, then the later.
    """
    order = sorted(scores, key=lambda number: (number != best, -number))
    wins = Counter(order[column.index(max(column))] for column in zip(*map(scores.__getitem__, order), strict=True))
    weights = dict(wins.most_common(_PARENTS - 1)) | {best: max(wins[best], 1)}
    return rng.choices(list(weights), list(weights.values()))[0]


def _key(current: RoundInProgress) -> tuple[str | None, float]:
    return current.parent.hash if current.parent else None, current.evaluator.plan.seconds


def _parse_policy(reply: Reply, broken_text: str, parent: Policy | None) -> Policy:
    """The policy in a reply. A part that it leaves out comes from the reply that it repairs, or from the parent."""
    blocks, earlier = code_blocks(reply.text), code_blocks(broken_text)
    if reply.ended != "complete" and not (blocks.javascript and blocks.yaml):
        raise PolicyError(_UNFINISHED[reply.ended])
    if not blocks.javascript and not blocks.yaml:
        raise PolicyError("The reply holds no ```javascript block and no ```yaml block.")
    extractor = blocks.javascript or earlier.javascript or (parent.extractor if parent else None)
    text = blocks.yaml or earlier.yaml
    rules = parse_yaml(text, Rules, "rules.yaml") if text else parent.rules if parent else None
    if extractor is None or rules is None:
        raise PolicyError("A first policy needs both a ```javascript block and a ```yaml block.")
    return Policy(extractor, rules.model_copy(update={"extractor": None}))


def _attempt(played: Round) -> Attempt:
    verdict = played.verdict
    stripped = [f"The guard stripped: {', '.join(verdict.stripped)}."] if verdict.stripped else []
    outcome = f"Kept as v{verdict.version}." if verdict.kept else "Not kept."
    return Attempt(played.why, played.diff, " ".join([outcome, verdict.reason, *stripped, *verdict.flags]))


def _why(text: str) -> str:
    """The prose before the code."""
    prose = re.split(r"```|~~~", re.sub(r"(?is)^.*</think(ing)?>", "", text), maxsplit=1)[0]
    return one_line(prose, _MAX_WHY_LENGTH)
