"""A Screen with no browser, and a way to have a loopback model play any screen."""

import io
import time

from PIL import Image

from ibgamer.agent.engine import load_engine
from ibgamer.agent.pictures import to_png
from ibgamer.agent.running import run_agent
from ibgamer.agent.screen import GameInfo, GameStatus, HeldInputs
from ibgamer.agent.settings import AgentSettings
from ibgamer.llm.prompt_file import ModelChoice
from support.model_servers import ModelServer

ACTIONS = {"wait": "", "left": "", "right": "", "jump_right": ""}
ABOUT = GameInfo("corridor", "Reach the right end.", ACTIONS, frame_ms=10, keyboard=True, detects_end=True)


class Corridor:
    """A white dot that the action `right` moves a pixel a frame. At x = 90 it has won."""

    def __init__(self, about=ABOUT):
        self.about, self.status = about, GameStatus(score=7777, state={"x": 0})
        self.held, self.frames = HeldInputs(), []

    def look(self):
        image = Image.new("RGB", (100, 20))
        image.putpixel((self.status.state["x"], 10), (255, 255, 255))
        return to_png(image)

    def hold(self, held):
        self.held = held

    def advance(self, frames):
        for _ in range(frames):
            if not self.status.ended:
                self.frames.append(self.held)
                x = self.status.state["x"] + (self.held.action == "right")
                self.status = GameStatus(len(self.frames) * 10, 7777, "won" if x == 90 else None, {"x": x})


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def dot_in(png):
    return opened(png).getbbox()[0]


def play(screen, script, provider="openai", engine=None, approve=None, **settings):
    """The run, its turns, and the requests that the model got."""
    turns = []
    with ModelServer(script) as server:
        chosen = load_engine(ModelChoice(engine or provider, base_url=server.base_url(provider)))
        return run_agent(screen, chosen, AgentSettings(**settings), turns.append, approve), turns, server.requests


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)
