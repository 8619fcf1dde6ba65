"""Counts a run's tokens, and makes no call that could take it past its limit."""

from dataclasses import dataclass

from ibgamer.agent.engine import AgentFile
from ibgamer.llm import Client, Prompt, Reply, estimate_tokens

# A reply with less room than this would be cut off, and paid for all the same.
LEAST_ROOM = 200


class OutOfTokens(Exception):
    pass


@dataclass(frozen=True)
class Tokens:
    """`estimated` says that a server gave no counts, so that some are ours."""

    input: int = 0
    output: int = 0
    estimated: bool = False

    @property
    def total(self) -> int:
        return self.input + self.output


class Meter:
    def __init__(self, limit: int, file: AgentFile) -> None:
        self._limit, self._file = limit, file
        self.spent = Tokens()

    def ask(self, client: Client, prompt: Prompt) -> Reply:
        room = min(self._file.max_tokens, self._limit - self.spent.total - estimate_tokens(prompt))
        if room < min(self._file.max_tokens, LEAST_ROOM):
            raise OutOfTokens
        reply, spent = client.ask(prompt, room, timeout=self._file.timeout_seconds), self.spent
        self.spent = Tokens(
            spent.input + reply.input_tokens, spent.output + reply.output_tokens, spent.estimated or reply.estimated
        )
        return reply
