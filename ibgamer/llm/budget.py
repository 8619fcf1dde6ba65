"""The token budget of a run: a training, an agent's game or a world."""

from dataclasses import dataclass

from ibgamer.errors import IbgamerError
from ibgamer.llm.client import Client, Prompt, Reply, estimate_tokens
from ibgamer.llm.limits import MIN_REPLY_TOKENS


class OutOfTokensError(IbgamerError):
    """The next prompt and its reply would not fit in the budget."""


@dataclass(frozen=True)
class Tokens:
    """A count of tokens. `estimated` says that a server gave no counts, so that some are ours."""

    input: int = 0
    output: int = 0
    estimated: bool = False

    @property
    def total(self) -> int:
        return self.input + self.output


@dataclass
class TokenBudget:
    """A limit on a run's tokens, and what the run has spent of it."""

    limit: int
    spent: Tokens = Tokens()

    @property
    def left(self) -> int:
        return self.limit - self.spent.total

    def spend(self, input_tokens: int, output_tokens: int, estimated: bool = False) -> None:
        spent = self.spent
        self.spent = Tokens(spent.input + input_tokens, spent.output + output_tokens, spent.estimated or estimated)

    def reply_cap(self, prompt: Prompt, most: int, least: int = MIN_REPLY_TOKENS) -> int:
        """The tokens that a reply to `prompt` may take, up to `most`. Raises OutOfTokensError below `least`."""
        sent = estimate_tokens(prompt)
        if self.left - sent < min(most, least):
            raise OutOfTokensError(f"The next prompt is about {sent:,} tokens, which the token limit has no room for.")
        return min(most, self.left - sent)

    def ask(self, client: Client, prompt: Prompt, max_tokens: int, timeout: float) -> Reply:
        """Ask for a reply that fits in what is left, and spend what it cost."""
        reply = client.ask(prompt, self.reply_cap(prompt, max_tokens), timeout=timeout)
        self.spend(reply.input_tokens, reply.output_tokens, reply.estimated)
        return reply
