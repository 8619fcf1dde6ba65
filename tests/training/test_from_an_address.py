"""From a bare address to a version that plays, through a scripted coder that takes what it knows from the tools."""

import re

import pytest
from support.model_servers import ModelServer, call
from support.sites import serving

from ibgamer.runtime.seeds import GATING

# A rock comes every 20 to 50 frames, and a jump lasts 8. The game ends at a miss, or after three rocks.
PAGE = """<!doctype html><title>Rocks</title><canvas width="300" height="60"></canvas><script>
  const game = { score: 0, isOver: false }, pen = document.querySelector("canvas").getContext("2d");
  let secretRock = 30, air = 0;
  addEventListener("keydown", (event) => {
    if (event.code === "Space" && air <= -6) air = 8;
  });
  requestAnimationFrame(function frame() {
    air--;
    if (!game.isOver && --secretRock === 0) {
      game.isOver = air < 0 || ++game.score === 3;
      secretRock = 20 + Math.floor(Math.random() * 31);
    }
    pen.clearRect(0, 0, 300, 60);
    pen.fillStyle = "#ff0000"; pen.fillRect(0, air < 0 ? 50 : 20, 10, 10);
    pen.fillStyle = "#000000"; pen.fillRect(5 * secretRock, 50, 10, 10);
    pen.fillText(`Score: ${game.score}`, 200, 10);
    if (!game.isOver) requestAnimationFrame(frame);
  });
</script>"""
EXTRACTOR = """function extract(raw) {
  return { rock_px: raw.draws.find((it) => it.kind === "rect" && it.color === "#000000")?.x };
}"""


def coder(request):
    """It starts with rules that do nothing, and jumps where the rescue of their loss does."""
    found = request.text.rpartition("You asked")[2]
    if "You asked" not in request.text:
        return call("play", extractor=EXTRACTOR, rules="rules: []", episodes=1)
    if '"play"' in found:
        return call("find_rescue")
    if rescue := re.search(r"saved by (\S+) at decision (\d+)", found):
        return call("try_action", action=rescue[1], decision=int(rescue[2]))
    action, decision = re.findall(r"With (\S+) at decision (\d+), .*: score [1-9]", request.text)[-1]
    if '"try_action"' in found:
        return call("inspect", decision=int(decision), last=2)
    rock_px = re.search(rf"(?m)^ +{decision} .* (\d+)$", found)[1]
    return call("submit", rules=f"rules: [{{when: rock_px <= {rock_px} + 10, do: {action}}}]", why="Jump the rock.")


@pytest.mark.usefixtures("short_watch")
def test_a_coder_that_uses_the_tools_takes_a_bare_address_to_a_version_that_plays(cli, monkeypatch):
    monkeypatch.setattr("ibgamer.training.training.REPORTED_SEEDS", 0)
    with serving() as site, ModelServer(coder) as model:
        site.files["/"] = PAGE
        assert cli("add", f"{site.url}/", "--id", "rocks", "--minutes", 30, "--workers", 2).status == 0
        flags = ["--coder", "anthropic", "--base-url", model.base_url("anthropic"), "--iterations", 1, "--workers", 2]
        assert cli("train", "rocks", *flags, "--json").json["kept"] == [1]
        assert cli("play", "rocks", "--seeds", "1-2", "--workers", 1, "--json").json["mean"] == 3

    assert [len(each.images) - len(model.requests[0].images) for each in model.requests] == [0, 0, 0, 1, 1]
    shown = " ".join(each.system + each.text for each in model.requests)
    assert [word for word in ("secretRock", "game.score", "isOver", "ibgamer.number") if word in shown] == []
    assert [seed for seed in map(int, re.findall(r"\b\d{10}\b", shown)) if seed in GATING] == []
