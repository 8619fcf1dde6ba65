"""The model's side of a turn: its prompt, and what it answers."""

import json
import logging
from dataclasses import dataclass
from pathlib import Path

from ibgamer.agent.answers import Answer, read_reply
from ibgamer.agent.engine import ANSWER_TOKENS, AgentEngine, fill
from ibgamer.agent.moves import MOUSE_FIELDS, GameControls, MoveError
from ibgamer.agent.screen import GameInfo
from ibgamer.agent.settings import AgentSettings
from ibgamer.agent.views import ModelView
from ibgamer.errors import InputError
from ibgamer.llm import NoToolsError, Prompt, TokenBudget, Tool


@dataclass(frozen=True)
class Exchange:
    """One prompt and what came of it. `reply` is raw: the model's text, and then its tool calls."""

    view: ModelView
    prompt: str
    reply: str
    answer: Answer


class Prompter:
    """Writes each turn's prompt, asks the model within the token budget, and reads its answer.

    Each turn is one message that holds its own history, so any chat template takes it and its size is bounded.
    """

    def __init__(self, about: GameInfo, engine: AgentEngine, settings: AgentSettings) -> None:
        self.engine, self.settings, self.budget = engine, settings, TokenBudget(settings.tokens)
        self.sees_pictures, self.native_tools = settings.see == "screen", settings.native_tools
        self.goal = (settings.goal or about.goal).strip()
        if not self.goal:
            raise InputError(f'{about.id} states no goal. Say what to do with --goal "...".')
        try:
            self.controls = GameControls(about, engine.file.actions.get(about.id), settings.picture_options)
        except MoveError as error:
            raise InputError(f"{engine.path}: actions.{about.id}: {error}") from None

    @property
    def system(self) -> str:
        file, controls = self.engine.file, self.controls
        meanings = {**controls.about.actions, **{name: move.label for name, move in controls.combinations.items()}}
        how = fill(
            file.tool_format if self.native_tools else file.json_format, example=list(controls.about.actions)[-1]
        )
        return fill(
            file.system,
            goal=self.goal,
            clock=file.running_clock if self.settings.realtime else file.stopped_clock,
            keyboard=file.keyboard if controls.about.keyboard else "",
            actions="\n".join(f"- {name}: {meaning}".removesuffix(": ") for name, meaning in meanings.items()),
            format=f"{file.observe_format}\n{how}" if self.sees_pictures and not self.native_tools else how,
        )

    def ask(self, view: ModelView, history: str, warning: str) -> Exchange:
        file, client = self.engine.file, self.engine.client
        text = fill(file.prompt, history=history, view=view.text, warning=warning)
        tools = self._tools() if self.native_tools else ()
        prompt = Prompt(self.system, text, view.images, file.temperature, tools, needs_images=True)
        try:
            reply = self.budget.ask(
                client, prompt, client.cap_for(ANSWER_TOKENS, file.max_tokens), file.timeout_seconds
            )
        except NoToolsError:
            logging.getLogger("ibgamer").warning(f"{client.name} refuses tools, so it is asked for JSON instead.")
            self.native_tools = False
            return self.ask(view, history, warning)
        raw = "\n".join(filter(None, [reply.text, *(f"{call.name}({call.arguments})" for call in reply.calls)]))
        return Exchange(view, text, raw, read_reply(reply, self.controls))

    def _tools(self) -> tuple[Tool, ...]:
        """`move`, and `observe` for a model that sees pictures."""
        tools = json.loads(Path(__file__).with_name("tools.json").read_text("utf-8"))
        move = tools["move"]["properties"]
        move["action"]["enum"] = self.controls.names
        if not self.controls.about.keyboard:
            for name in ("keys", "click", *MOUSE_FIELDS):
                del move[name]
        return tuple(
            Tool(name, tool["description"], {"type": "object", "properties": tool["properties"]})
            for name, tool in tools.items()
            if self.sees_pictures or name != "observe"
        )
