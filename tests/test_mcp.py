import asyncio
import json
import os
import sys

import pytest
from mcp import Client, StdioServerParameters
from support.games import HURDLES_EXTRACTOR, hurdles, hurdles_rules


def with_client(talk):
    async def main():
        server = StdioServerParameters(
            command=sys.executable, args=["-m", "ibgamer", "mcp", "hurdles"], env=dict(os.environ)
        )
        async with Client(server) as client:
            await talk(client)

    asyncio.run(main())


def arrays(schema):
    if isinstance(schema, dict) and schema.get("type") == "array":
        yield schema
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from arrays(part)


@pytest.mark.slow
def test_a_real_client_plays_a_move_reads_the_brief_and_submits():
    game = hurdles(seconds=3, goal="Jump the rocks.")

    async def talk(client):
        async def call(name, **arguments):
            result = await client.call_tool(name, arguments)
            assert not result.is_error, result.content
            return result.content

        async def refusal(name, **arguments):
            result = await client.call_tool(name, arguments)
            assert result.is_error
            return result.content[0].text

        listed = list(arrays([tool.input_schema for tool in (await client.list_tools()).tools]))
        assert listed and all("items" in each and "prefixItems" not in each for each in listed)
        await call("observe", crop=[0, 0, 0.5, 0.5])
        await call("move", click=[0.5, 0.5])
        assert "at least 2" in await refusal("move", click=[0.5])
        await call("observe", seed=1)
        names = [tool.name for tool in (await client.list_tools()).tools]
        assert names == ["observe", "move", "brief", "play", "inspect", "try_action", "find_rescue", "submit"]
        facts, picture = await call("observe", size=64)
        assert (json.loads(facts.text)["goal"], picture.mime_type) == ("Jump the rocks.", "image/png")
        jumped = json.loads((await call("move", keys=[{"key": "Space", "at": 400, "ms": 50}], ms=600))[0].text)
        assert (jumped["game_ms"], jumped["score"], jumped["ended"]) == (600, 1, None)
        assert "Did you mean 'jump'" in await refusal("move", action="jumpp")
        assert "Unknown game" in await refusal("observe", game="../elsewhere/index.html")
        await call("observe", seed=2)
        assert json.loads((await call("move", ms=1000))[0].text)["ended"] == "over"
        assert "has ended" in await refusal("move", action="jump")

        assert "Jump the rocks." in (await call("brief"))[0].text
        assert "both" in await refusal("submit", rules=hurdles_rules(6))
        [played] = await call("play", extractor=HURDLES_EXTRACTOR, rules=hurdles_rules(12), episodes=1)
        assert "seed 1000000: score 0, lost" in played.text
        table, picture = await call("inspect", last=2)
        assert ("frames_to_rock" in table.text, picture.mime_type) == (True, "image/png")
        assert "seed" in await refusal("inspect", seed=2_000_000_000)
        assert "for blind play" in played.text
        stages = []

        async def on_progress(progress, total, message):
            stages.append(message)

        arguments = {"rules": hurdles_rules(6), "tune": False}
        verdict = await client.call_tool("submit", arguments, progress_callback=on_progress)
        assert json.loads(verdict.content[0].text)["version"] == 1
        assert any(stage.startswith("gate, against blind play") for stage in stages)

    with_client(talk)
    assert game.history.version().record.author == "mcp"
