"""The agent on a real local vision model. LOCAL_VISION_URL is its server's base URL (docs/agent.md).

It asserts that a run holds together, not that the model plays well. Run it with -s to see the results.
"""

import json
import os

import pytest

from ibgamer.agent.engine import load_engine
from ibgamer.agent.opening import Target, open_screen
from ibgamer.agent.pictures import PictureOptions
from ibgamer.agent.running import run_agent
from ibgamer.agent.settings import AgentSettings
from ibgamer.llm.prompt_file import ModelChoice

pytestmark = pytest.mark.outside


def test_smolvlm_plays_platformer_to_a_limit_or_an_end(pool, tmp_path):
    if "LOCAL_VISION_URL" not in os.environ:
        pytest.skip("LOCAL_VISION_URL is not set")
    file = tmp_path / "small.yaml"
    file.write_text("provider: openai\ntemperature: 0\nmax_tokens: 60\npictures: 1\ntimeout_seconds: 600\n")
    engine = load_engine(
        ModelChoice(str(file), "HuggingFaceTB/SmolVLM-256M-Instruct", None, os.environ["LOCAL_VISION_URL"])
    )
    turns = []
    with open_screen(pool, Target("platformer")) as screen:
        run = run_agent(screen, engine, AgentSettings(steps=3, picture_options=PictureOptions(size=512)), turns.append)
    for turn in turns:
        print(turn.step, repr(turn.reply.raw), "->", turn.inputs.move)
    print(json.dumps(run.to_json()))
    assert run.error is None and run.ended in ("steps", "over", "won")
    assert run.tokens.output and not run.tokens.estimated and run.game_seconds > 0
