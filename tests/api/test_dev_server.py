"""A TypeScript game behind a real Vite server, whose port is not the one in its game.yaml."""

import subprocess
from pathlib import Path

import pytest
from support.games import write_game
from support.vite import VITE, needs_vite, vite_server

pytestmark = [needs_vite, pytest.mark.slow]

MAIN = """import { fire } from "./gun";

const game = ((window as any).game = { frames: 0 });
addEventListener("keydown", (event) => event.isTrusted && fire(0));
setInterval(() => game.frames++, 50);
Object.assign(window, { fire }); // Or the minifier would inline it.
import.meta.hot?.accept();
"""
GUN = """interface Shot {
  ammo: number;
}

export function fire(ammo: number): Shot {
  if (ammo < 1) throw new RangeError("no ammo");
  return { ammo };
}
"""


@pytest.fixture(autouse=True)
def game():
    page = '<script type="module" src="/src/main.ts"></script><img src="/gone.png">'
    keys = {"url": "http://localhost:5173/", "perception": {"read": "game.frames"}}
    write_game("app", page, {"src/main.ts": MAIN, "src/gun.ts": GUN}, **keys)


def places(error):
    return [(frame["file"], frame["line"]) for frame in error["stack"]]


def test_a_finding_has_its_place_in_the_typescript_and_its_replay_passes_after_a_hot_fix(cli):
    with vite_server("app") as url:
        flags = ("--url", url, "--workers", 1, "--json")
        found = cli("fuzz", "app", "--episodes", 2, "--shrink", 0, *flags).json
        [finding] = found["findings"]
        assert places(finding) == [("src/gun.ts", 6), ("src/main.ts", 4)]
        assert list(found["coverage"]["files"]) == ["src/gun.ts", "src/main.ts"]
        assert [load["file"] for load in found["failed_loads"]] == ["gone.png"]
        assert cli("retest", finding["replay"], *flags).status == 1
        Path("app/src/gun.ts").write_text(GUN.replace("ammo < 1", "ammo < 0"))
        assert cli("retest", finding["replay"], *flags).status == 0


def test_a_syntax_error_that_the_server_finds_is_named_with_its_line(cli):
    Path("app/src/gun.ts").write_text(GUN.replace("{ ammo };", "{ ammo ;"))
    with vite_server("app") as url:
        error = cli("check", "app", "--url", url, "--workers", 1, "--json").json["error"]
    assert "could not get src/gun.ts (HTTP 500: " in error
    assert "gun.ts:7:17" in error


def test_a_minified_build_is_mapped_back_to_its_sources(cli):
    subprocess.run(["node", VITE, "build", "app", "--sourcemap"], check=True, capture_output=True)
    played = cli("play", "app", "--url", "app/dist", "--engine", "random", "--workers", 1, "--json").json
    [error] = played["error_details"]
    assert places(error) == [("src/gun.ts", 6), ("src/main.ts", 4)]
    assert error["stack"][1]["column"] == MAIN.splitlines()[3].index("fire") + 1
