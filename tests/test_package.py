"""ibgamer, installed in an empty environment away from the checkout. Its dependencies come from the package index."""

import json
import os
import re
import subprocess
import sys
import urllib.request
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[1]


def run(*words):
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout


def built_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


@pytest.mark.outside
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_plays_trains_and_serves_its_ui(cli, tmp_path, source):
    venv.create(tmp_path / "venv", with_pip=True)
    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "pip", "install", built_wheel(tmp_path) if source == "wheel" else f"git+{CHECKOUT.as_uri()}")
    ibgamer = programs / "ibgamer"

    ruled, learnt = (
        json.loads(run(ibgamer, "play", "dino", "--seconds", 10, "--engine", engine, "--json"))
        for engine in ("rules", "laya")
    )
    assert ruled["episodes"][0]["ended"] == learnt["episodes"][0]["ended"] == "time"
    assert ruled["episodes"] == cli("play", "dino", "--seconds", 10, "--json").json["episodes"]
    assert json.loads(run(ibgamer, "library", "list", "--json")) == cli("library", "list", "--json").json

    trained = json.loads(run(ibgamer, "train", "flappy-bird", "--from", 1, "--minutes", 0.7, "--seconds", 10, "--json"))
    assert trained["after"] >= trained["before"] > 0
    assert "flappy-bird" in Path(trained["report"]).read_text("utf-8")
    assert cli("library", "show", "flappy-bird", "--json").json["active"] == trained["active"]

    with subprocess.Popen(
        [ibgamer, "ui", "--port", "0"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as ui:
        try:
            address = next(found[0] for line in ui.stdout if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
            get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            assert "<title>ibgamer" in get(address).read().decode()
            static = CHECKOUT / "ibgamer/ui/static"
            for file in static.rglob("*.*"):
                assert get(f"{address}/static/{file.relative_to(static).as_posix()}").read() == file.read_bytes()
            assert json.load(get(f"{address}/api/game?game=dino"))["active"] == ruled["version"]
        finally:
            ui.terminate()
