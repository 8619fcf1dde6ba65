"""The model's side of a turn: its prompt, and what it answers."""

from dataclasses import dataclass

from ibgamer.agent.engine import Engine, fill
from ibgamer.agent.meter import Meter
from ibgamer.agent.moves import Controls
from ibgamer.agent.replies import Answer, read_reply
from ibgamer.agent.sights import View
from ibgamer.agent.tools import make_tools
from ibgamer.llm import NoToolsError, Prompt


@dataclass(frozen=True)
class Thought:
    """`reply` is raw: the model's text, and then its tool calls."""

    view: View
    prompt: str
    reply: str
    answer: Answer


@dataclass
class Player:
    """Each turn is one message that holds its own history, so any chat template takes it and its size is bounded."""

    engine: Engine
    meter: Meter
    controls: Controls
    goal: str
    has_eyes: bool
    realtime: bool
    native: bool

    @property
    def system(self) -> str:
        file, controls = self.engine.file, self.controls
        meanings = {**controls.about.actions, **{name: move.label for name, move in controls.combinations.items()}}
        how = fill(file.tool_format if self.native else file.json_format, example=list(controls.about.actions)[-1])
        return fill(
            file.system,
            goal=self.goal,
            clock=file.running_clock if self.realtime else file.stopped_clock,
            keyboard=file.keyboard if controls.about.keyboard else "",
            actions="\n".join(f"- {name}: {meaning}".removesuffix(": ") for name, meaning in meanings.items()),
            format=f"{file.observe_format}\n{how}" if self.has_eyes and not self.native else how,
        )

    def think(self, view: View, history: str, warning: str) -> Thought:
        file = self.engine.file
        text = fill(file.prompt, history=history, view=view.text, warning=warning)
        tools = make_tools(self.controls, self.has_eyes) if self.native else ()
        prompt = Prompt(self.system, text, view.images, file.temperature, tools, needs_images=True)
        try:
            reply = self.meter.ask(self.engine.client, prompt)
        except NoToolsError:
            self.native = False
            return self.think(view, history, warning)
        raw = "\n".join(filter(None, [reply.text, *(f"{call.name}({call.arguments})" for call in reply.calls)]))
        return Thought(view, text, raw, read_reply(reply, self.controls))
