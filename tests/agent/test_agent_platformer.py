"""A loopback model that knows the level only from the words of `--see state`."""

import re
import shutil

import pytest
from support.agents import play
from support.games import policy
from support.model_servers import Fault, ModelServer, call

from ibgamer.agent.opening import Target, open_screen
from ibgamer.formats import dump_yaml
from ibgamer.library.history import Record
from ibgamer.library.registry import find_game

# An extractor of the test's own, so that retraining the shipped policy cannot change the words read here.
EXTRACTOR = """function extract({ fox, level }) {
  const groundAt = (x) => level.ground[Math.floor(x / 32)] ?? Infinity;
  const platformAt = (x) => level.platforms.some((one) => one.y === fox.y && x >= one.x && x < one.x + one.width);
  const touches = (x) => (thing) => !thing.flatFor && Math.abs(thing.x - x) < 4 && Math.abs(thing.y - fox.y) < 20;
  function kindAt(x) {
    if (level.beetles.some(touches(x))) return "beetle";
    if (level.thistles.some(touches(x))) return "thistle";
    if (groundAt(x) < fox.y) return "wall";
    if (groundAt(x) === fox.y || platformAt(x) || x < fox.x + 12) return null;
    return groundAt(x) === Infinity ? "pit" : "drop";
  }
  let distance = 0;
  while (distance < 400 && !kindAt(fox.x + distance)) distance += 2;
  return { on_ground: fox.grounded, ahead: { kind: kindAt(fox.x + distance), distance_px: distance } };
}"""
READ = "({fox: {x: game.fox.x, y: game.fox.y, grounded: game.fox.grounded}, level: game.level})"
TAKE_OFF_PX = {"pit": 14, "wall": 50, "thistle": 60, "beetle": 90, "drop": -20, "none": 0}
MS_PER_PX = 1000 / 180


def decide(request):
    kind, distance = re.search(r"- ahead: kind is (\w+), distance px is (\d+)", request.text).groups()
    if "- on ground: no" in request.text:
        return call("move", action="right", ms=100, why="I am in the air.")
    run_ms = (int(distance) - TAKE_OFF_PX[kind]) * MS_PER_PX
    if kind in ("drop", "none") or run_ms >= 150:
        return call("move", action="right", ms=run_ms * (0.7 if kind == "beetle" else 1) - 30, why="The way is clear.")
    start = max(0, run_ms)
    keys = [{"key": "ArrowRight", "ms": start + 750}, {"key": "Space", "at": start, "ms": 420}]
    return call("move", keys=keys, why=f"A {kind} is near.")


@pytest.mark.slow
def test_a_model_wins_a_level_from_its_text_view(cli, home):
    shipped = find_game("platformer")
    folder = shutil.copytree(shipped.file.parent, home / "games" / "fox")
    definition = shipped.definition.model_dump(mode="json", exclude_defaults=True) | {"perception": {"read": READ}}
    (folder / "game.yaml").write_text(dump_yaml(definition))
    find_game("fox").history.save(policy(EXTRACTOR), Record(), activate=True)
    mishaps = [Fault(429), "Let me think."]
    with ModelServer(lambda request: mishaps.pop(0) if mishaps else decide(request)) as server:
        model = ["--engine", "anthropic", "--base-url", server.base_url("anthropic")]
        run = cli("agent", "fox", "--see", "state", *model, "--seed", 1, "--steps", 200, "--size", 160, "--json").json
    assert (run["ended"], run["unread"]) == ("won", 1)
    assert all(run["milestones"][name] for name in ("survive", "one pit", "two pits", "the flag"))
    assert not any(request.images for request in server.requests)


def test_the_shipped_policys_state_is_put_into_words(pool):
    with open_screen(pool, Target("platformer", state=True, version=1)) as screen:
        _, _, requests = play(screen, [call("move", action="right", ms=1500), "hop"], see="state", steps=2)
    assert "- pit px: 300" in requests[0].text and "pit px went from 300 to" in requests[1].text
