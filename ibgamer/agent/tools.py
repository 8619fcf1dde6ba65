"""The two tools, `observe` and `move`, as a model is offered them."""

import json
from pathlib import Path

from ibgamer.agent.moves import Controls
from ibgamer.llm import Tool


def make_tools(controls: Controls, observe: bool) -> tuple[Tool, ...]:
    tools = json.loads(Path(__file__).with_name("tools.json").read_text("utf-8"))
    move = tools["move"]["properties"]
    move["action"]["enum"] = controls.names
    if not controls.about.keyboard:
        del move["keys"], move["click"]
    return tuple(
        Tool(name, tool["description"], {"type": "object", "properties": tool["properties"]})
        for name, tool in tools.items()
        if observe or name != "observe"
    )
