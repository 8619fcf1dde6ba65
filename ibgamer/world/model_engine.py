"""The engine that asks a language model, once for each inhabitant and turn."""

import threading
from string import Template
from typing import Annotated, Literal, Self

from pydantic import model_validator

from ibgamer.llm import Client, ModelError, Prompt, estimate_tokens
from ibgamer.llm.limits import chosen_reply_tokens
from ibgamer.llm.prompt_file import PromptFile, template
from ibgamer.world import settings
from ibgamer.world.actions import WAIT, short_text
from ibgamer.world.answers import read_reply
from ibgamer.world.engine import ActionChoice, ModelCall, WorldEngine
from ibgamer.world.view_text import describe
from ibgamer.world.views import InhabitantView

ANSWER_TOKENS = 1000
PRICES = {
    "food_energy": f"{settings.FOOD_ENERGY:g}",
    "paint_cost": f"{settings.PAINT_COST:g}",
    "overpaint_cost": f"{settings.OVERPAINT_COST:g}",
}
PLACEHOLDERS = ("name", "personality", "view", "size", "radius", "decay", *PRICES)


class WorldPromptFile(PromptFile):
    """An engine file of the kind `world-llm`, such as engines/world-llm.yaml."""

    kind: Literal["world-llm"]
    system: Annotated[str, template(*PLACEHOLDERS)]
    prompt: Annotated[str, template(*PLACEHOLDERS)] = "$view"

    @model_validator(mode="after")
    def _shows_the_view(self) -> Self:
        if not any("view" in Template(part).get_identifiers() for part in (self.system, self.prompt)):
            raise ValueError("the model would see nothing. Put $view in `prompt`")
        return self


class ModelWorldEngine(WorldEngine):
    def __init__(self, client: Client, file: WorldPromptFile) -> None:
        self.name, self._client, self._file = client.name, client, file
        # Only the answer is reserved. Reasoning takes what the limit has to spare, or few turns would fit in it.
        self._reserved = chosen_reply_tokens() or file.max_tokens or ANSWER_TOKENS
        self._cap = self._reserved

    def most_tokens(self, view: InhabitantView) -> int:
        return estimate_tokens(self._prompt(view)) + self._reserved

    def allow(self, spare_tokens: int) -> None:
        self._cap = min(self._client.cap_for(ANSWER_TOKENS, self._file.max_tokens), self._reserved + spare_tokens)

    def decide(self, view: InhabitantView, stop: threading.Event) -> ActionChoice:
        prompt = self._prompt(view)

        def give_up_if_stopped(_: int) -> None:
            if stop.is_set():
                raise ModelError("The run was stopped.")

        if stop.is_set():
            return ActionChoice(WAIT, "The run was stopped.")
        try:
            reply = self._client.ask(prompt, self._cap, give_up_if_stopped, self._file.timeout_seconds)
        except ModelError as error:
            # A call that broke off may still be billed, so its prompt counts toward the limit.
            spent = estimate_tokens(prompt) if error.billed else 0
            failed = ModelCall(prompt.system, prompt.text, None, spent, 0, error.billed, str(error))
            return ActionChoice(WAIT, short_text(str(error)), failed)
        # Half a reply can name an action that the whole would not have chosen.
        read = read_reply(reply.text, view) if reply.ended == "complete" else None
        fault = "named no single action" if reply.ended == "complete" else f"was {reply.ended}"
        action, why = read or (WAIT, f"The reply {fault}.")
        tokens = reply.input_tokens, reply.output_tokens, reply.estimated
        return ActionChoice(
            action, why, ModelCall(prompt.system, prompt.text, reply.text, *tokens, None if read else why)
        )

    def _prompt(self, view: InhabitantView) -> Prompt:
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
