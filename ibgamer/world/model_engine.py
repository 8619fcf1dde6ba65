"""The engine that asks a language model, once for each inhabitant and turn."""

import threading
from string import Template
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from ibgamer.errors import suggestion
from ibgamer.formats import Model
from ibgamer.llm import Client, ModelError, Prompt, estimate_tokens
from ibgamer.world import settings
from ibgamer.world.actions import WAIT, plain
from ibgamer.world.engine import Call, Choice
from ibgamer.world.replies import read_reply
from ibgamer.world.sight import View
from ibgamer.world.words import describe

PRICES = {
    "food_energy": f"{settings.FOOD_ENERGY:g}",
    "paint_cost": f"{settings.PAINT_COST:g}",
    "overpaint_cost": f"{settings.OVERPAINT_COST:g}",
}
PLACEHOLDERS = ("name", "personality", "view", "size", "radius", "decay", *PRICES)


def _template(text: str) -> str:
    template = Template(text)
    if not template.is_valid():
        raise ValueError("a $ must start a name such as $view. Write $$ for the sign itself")
    for name in template.get_identifiers():
        if name not in PLACEHOLDERS:
            raise ValueError(f"unknown name ${name}. {suggestion(name, PLACEHOLDERS)}")
    return text


class ModelFile(Model):
    format: Literal[1] = 1
    kind: Literal["world-llm"]
    provider: Literal["anthropic", "openai"] | None = None
    model: str | None = None
    effort: str | None = None
    base_url: str | None = None
    max_tokens: int = Field(1000, ge=1, le=100_000)
    timeout_seconds: float = Field(60, gt=0, le=3600)
    system: Annotated[str, AfterValidator(_template)]
    prompt: Annotated[str, AfterValidator(_template)] = "$view"

    @model_validator(mode="after")
    def _shows_the_view(self) -> Self:
        if not any("view" in Template(part).get_identifiers() for part in (self.system, self.prompt)):
            raise ValueError("the model would see nothing. Put $view in `prompt`")
        return self


class ModelEngine:
    def __init__(self, client: Client, file: ModelFile) -> None:
        self.name = client.name
        self._client = client
        self._file = file

    def most_tokens(self, view: View) -> int:
        return estimate_tokens(self._prompt(view)) + self._file.max_tokens

    def decide(self, view: View, stop: threading.Event) -> Choice:
        prompt = self._prompt(view)

        def give_up_if_stopped(_: int) -> None:
            if stop.is_set():
                raise ModelError("The run was stopped.")

        if stop.is_set():
            return Choice(WAIT, "The run was stopped.")
        try:
            reply = self._client.ask(prompt, self._file.max_tokens, give_up_if_stopped, self._file.timeout_seconds)
        except ModelError as error:
            # A call that broke off may still be billed, so its prompt counts toward the limit.
            failed = Call(prompt.system, prompt.text, None, estimate_tokens(prompt), 0, True, str(error))
            return Choice(WAIT, plain(str(error)), failed)
        # Half a reply can name an action that the whole would not have chosen.
        read = read_reply(reply.text, view) if reply.ended == "complete" else None
        fault = "named no single action" if reply.ended == "complete" else f"was {reply.ended}"
        action, why = read or (WAIT, f"The reply {fault}.")
        tokens = reply.input_tokens, reply.output_tokens, reply.estimated
        return Choice(action, why, Call(prompt.system, prompt.text, reply.text, *tokens, None if read else why))

    def _prompt(self, view: View) -> Prompt:
        world = view.scene.settings
        values = PRICES | {
            "name": view.persona.name,
            "personality": view.persona.personality.about,
            "view": describe(view),
            "size": str(world.size),
            "radius": str(world.radius),
            "decay": f"{world.decay:g}",
        }
        system, text = (Template(part).substitute(values) for part in (self._file.system, self._file.prompt))
        return Prompt(system, text, temperature=world.temperature)
