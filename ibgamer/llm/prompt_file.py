"""What the engine files of the agent and of the world share: the choice of a model, and prompts with $names."""

from dataclasses import dataclass
from string import Template
from typing import Literal

from pydantic import AfterValidator, Field

from ibgamer.errors import suggestion
from ibgamer.formats import Model

NO_PROVIDER = "{path} names no provider. Add `provider: anthropic` or `provider: openai` to your copy."


@dataclass(frozen=True)
class ModelChoice:
    """The model that a user chose. `engine` is a provider, the name of an engine file, or a file's path."""

    engine: str | None = None
    model: str | None = None
    effort: str | None = None
    base_url: str | None = None


class PromptFile(Model):
    """The keys of every engine file that prompts a language model."""

    format: Literal[1] = 1
    kind: str
    provider: Literal["anthropic", "openai"] | None = None
    model: str | None = None
    effort: str | None = None
    base_url: str | None = None
    max_tokens: int | None = Field(None, ge=1, le=1_000_000)
    timeout_seconds: float = Field(60, gt=0, le=3600)

    def complete(self, given: ModelChoice) -> ModelChoice:
        """`given`, whose `engine` is a provider or None, with what it leaves out taken from this file."""
        if given.engine and self.provider not in (None, given.engine.lower()):
            return given  # Or one provider's key would go to the other's server.
        model, effort = given.model or self.model, given.effort or self.effort
        return ModelChoice(given.engine or self.provider, model, effort, given.base_url or self.base_url)


def template(*known: str, needs: str | None = None) -> AfterValidator:
    """A validator of a prompt that may use the `known` $names, and must use `needs`."""

    def check(text: str) -> str:
        parsed = Template(text)
        if not parsed.is_valid():
            raise ValueError("a $ must start a name. Write $$ for the sign itself")
        for name in parsed.get_identifiers():
            if name not in known:
                raise ValueError(f"unknown name ${name}. {suggestion(name, known)}")
        if needs and needs not in parsed.get_identifiers():
            raise ValueError(f"the model would see nothing. Put ${needs} in it")
        return text

    return AfterValidator(check)
