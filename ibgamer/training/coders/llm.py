"""The coder that has a language model rewrite a policy, from a brief and its own experiments."""

import math
import random
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce

from ibgamer.briefing import Attempt, Evidence, gather, repair_prompt, write_brief
from ibgamer.briefing.writing import prompt_room, short_brief
from ibgamer.errors import PolicyError
from ibgamer.llm import Client, ModelError, NoToolsError, OutOfTokensError, Prompt, Reply, estimate_tokens
from ibgamer.llm.client import DEFAULT_TIMEOUT, text_tokens
from ibgamer.training.coders.coder import RoundInProgress
from ibgamer.training.coders.dialogue import MAX_TURNS, Dialogue
from ibgamer.training.coders.requests import read_answer
from ibgamer.training.draft import Draft
from ibgamer.training.evaluator import PRACTICE
from ibgamer.training.gate import Candidate
from ibgamer.training.runs import Round
from ibgamer.training.workbench import Workbench

_ANSWER_TOKENS, _MIN_REPLY_TOKENS = 32_000, 2000
_RETRY_PAUSES_S = (2, 20)
_PARENTS = 4
# Of the tokens and the time that are left, what one round's turns may take. The rest is for the gate and later rounds.
_ROUND_SHARE = 0.5
_SERVICES_WITH_TOOLS = ("anthropic/", "openai/")
_UNFINISHED = {"cut off": "The reply was cut off before its code ended. Write less.", "refused": "The model refused."}


class LlmCoder:
    """Lets a model work on each candidate in turns, and once more to repair a broken one. A stored reply is reused."""

    def __init__(self, client: Client) -> None:
        self.name, self._client = client.name, client
        self._calls_tools = client.name.startswith(_SERVICES_WITH_TOOLS)
        self._evidence: dict[tuple[str | None, float], Evidence] = {}

    def gather_evidence(self, current: RoundInProgress) -> None:
        run, evaluator, policies = current.run, current.evaluator, current.run.policies
        if run.needs_repair:
            current.repair, current.base = True, run.rounds[-1].base
        elif run.best:
            scores = {number: evaluator.practice_scores(policy) for number, policy in policies.items()}
            sound = {number: each for number, each in scores.items() if min(each) > -math.inf}
            current.base = pick_parent(sound, run.best_round, current.rng)
        if not run.replies(current.number):
            self._evidence_of(current)

    def propose(self, current: RoundInProgress) -> Candidate:
        run, evaluator = current.run, current.evaluator
        plan = evaluator.plan.with_policy(current.parent)
        workbench = Workbench(evaluator.pool, plan, evaluator.progress, evaluator.blind_play)
        broken = [read_answer(reply) for reply in run.replies(current.number - 1)] if current.repair else []
        workbench.draft = inherited = reduce(Draft.revised, (each.draft for each in broken), Draft())
        dialogue, stored, allowance = Dialogue(workbench), run.replies(current.number), _Allowance(current)
        answers = []
        for turn in range(1, MAX_TURNS + 1):
            try:
                reply, last = (
                    (stored[turn - 1], False) if stored[turn - 1 :] else self._reply(current, dialogue, allowance)
                )
            except OutOfTokensError:
                if workbench.draft == inherited:
                    raise
                break
            answers.append(answer := read_answer(reply))
            if reply.ended != "complete" and not (answer.draft.extractor and answer.draft.rules):
                raise PolicyError(_UNFINISHED[reply.ended])
            workbench.draft = workbench.draft.revised(answer.draft)
            if answer.submits or last or turn == MAX_TURNS or answers[-2:] == [answer, answer]:
                break
            dialogue.take_turn(answer)
        if not any(answer.draft for answer in answers):
            raise PolicyError("The reply holds no ```javascript block and no ```yaml block.")
        why = next((each.words for each in reversed(broken or answers) if each.words), "")
        return Candidate(workbench.policy(), self.name, why)

    def _evidence_of(self, current: RoundInProgress) -> Evidence:
        run, evaluator = current.run, current.evaluator
        if _key(current) not in self._evidence:
            seeds = list(dict.fromkeys([*(run.best.record.regression_seeds if run.best else ()), *PRACTICE]))
            plan = evaluator.plan.with_policy(current.parent)
            self._evidence[_key(current)] = gather(evaluator.pool, plan, seeds, evaluator.progress)
        return self._evidence[_key(current)]

    def _reply(self, current: RoundInProgress, dialogue: Dialogue, allowance: "_Allowance") -> tuple[Reply, bool]:
        """The reply of the next turn, and whether the model was told that it is the last."""
        prompt = self._prompt(current, dialogue, last=False)
        if last := dialogue.turn == MAX_TURNS or not allowance.covers_two(prompt):
            prompt = self._prompt(current, dialogue, last=True)
        try:
            return self._ask(current, dialogue.turn, prompt), last
        except NoToolsError:
            if not prompt.tools:
                raise
            self._calls_tools = False
            return self._reply(current, dialogue, allowance)

    def _prompt(self, current: RoundInProgress, dialogue: Dialogue, last: bool) -> Prompt:
        run, evidence = current.run, self._evidence_of(current)
        attempts = [_attempt(each) for each in (run.rounds[:-1] if current.repair else run.rounds)]

        def to_repair(prompt: Prompt) -> Prompt:
            return (
                repair_prompt(prompt, _broken_text(current), run.rounds[-1].verdict.reason)
                if current.repair
                else prompt
            )

        prompt = dialogue.prompt(
            to_repair(write_brief(evidence, run.options.note, attempts).prompt), self._calls_tools, last
        )
        if not run.options.context or estimate_tokens(prompt) <= (room := prompt_room(run.options.context)):
            return prompt
        repair = to_repair(Prompt("", "")).text if dialogue.turn == 1 else ""
        rest = f"{repair}\n\n{dialogue.short_text(room // 2, last)}".strip()
        brief = short_brief(evidence, room - text_tokens(rest) - 2, run.options.note, attempts)
        return replace(brief, text=f"{brief.text}\n\n{rest}".strip())

    def _ask(self, current: RoundInProgress, turn: int, prompt: Prompt) -> Reply:
        """Ask, with pauses and retries if the service fails, and store the prompt and the reply."""
        run, evaluator, pauses = current.run, current.evaluator, list(_RETRY_PAUSES_S)
        cap = run.tokens.reply_cap(prompt, self._client.cap_for(_ANSWER_TOKENS), _MIN_REPLY_TOKENS)
        sent = estimate_tokens(prompt)
        if context := run.options.context:
            cap = min(cap, max(context - sent, context // 4))
        evaluator.progress()
        run.save_prompt(current.number, turn, prompt)
        run.asked = True

        def on_tokens(received: int) -> None:
            run.tokens_in_flight = sent + received if received else 0  # A request may yet be refused, at no cost.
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
        run.save_reply(current.number, turn, reply)
        return reply


class _Allowance:
    """The tokens and the time that one round's turns may take, from now."""

    def __init__(self, current: RoundInProgress) -> None:
        run, self._budget = current.run, current.evaluator.budget
        is_final = run.iterations + 1 >= (run.options.iterations or math.inf)
        self._tokens, self._spare_tokens = run.tokens, 0 if is_final else run.tokens.left * (1 - _ROUND_SHARE)
        self._spare_seconds = self._budget.seconds_left * (1 - _ROUND_SHARE)

    def covers_two(self, prompt: Prompt) -> bool:
        """Whether another turn can follow the one with this prompt."""
        needed = 2 * (estimate_tokens(prompt) + _MIN_REPLY_TOKENS)
        return self._tokens.left - needed >= self._spare_tokens and self._budget.seconds_left >= self._spare_seconds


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


def _broken_text(current: RoundInProgress) -> str:
    """What the last round's model wrote: its one reply, or else the draft that its turns came to."""
    replies = current.run.replies(current.number - 1)
    draft = reduce(Draft.revised, (read_answer(reply).draft for reply in replies), Draft())
    if not draft or (len(replies) == 1 and not replies[0].calls):
        return replies[-1].text if replies else ""
    parts = {"javascript": draft.extractor, "yaml": draft.rules}
    return "\n\n".join(f"```{language}\n{code.rstrip()}\n```" for language, code in parts.items() if code)


def _attempt(played: Round) -> Attempt:
    verdict = played.verdict
    stripped = [f"The guard stripped: {', '.join(verdict.stripped)}."] if verdict.stripped else []
    outcome = f"Kept as v{verdict.version}." if verdict.kept else "Not kept."
    return Attempt(played.why, played.diff, " ".join([outcome, verdict.reason, *stripped, *verdict.flags]))
