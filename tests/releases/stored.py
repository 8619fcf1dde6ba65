"""Has the commands write one of every kind of file that ibgamer stores, and says which commands open them again."""

import os
import re
import shutil
from pathlib import Path
from unittest import mock

from support.rain import rain
from support.sites import serving

from releases.commands import run

# A rock arrives every 20 to 50 frames, and a jump lasts 8. It draws no text, so no font bears on it.
HURDLES = """<!doctype html><title>Hurdles</title><canvas width="120" height="40"></canvas><script>
  const game = { score: 0, over: false, rock: 30, air: -6 };
  const context = document.querySelector("canvas").getContext("2d");
  addEventListener("keydown", (event) => {
    if (event.code === "Space" && game.air <= -6) game.air = 8;
  });
  requestAnimationFrame(function frame() {
    game.air--;
    if (!game.over && --game.rock === 0) {
      game.over = game.air < 0;
      game.score += game.over ? 0 : 1;
      game.rock = 20 + Math.floor(Math.random() * 31);
    }
    context.clearRect(0, 0, 120, 40);
    context.fillRect(0, game.air < 0 ? 30 : 10, 10, 10);
    context.fillRect(2 * game.rock, 34, 6, 6);
    requestAnimationFrame(frame);
  });
</script>
"""
EXTRACTOR = """function extract(raw, memory) {
  memory.ticks = (memory.ticks ?? 0) + 1;
  return { frames_to_rock: (raw.draws[1]?.x ?? 60) / 2, ticks: memory.ticks };
}
"""
# They beat blind play, and then stop too soon.
WEAK_RULES = """params:
  last_tick: {value: 75, min: 0, max: 200}
rules:
  - when: frames_to_rock <= 6 and ticks <= last_tick
    do: jump
"""
_GOOD_REPLY = "Never stop.\n```yaml\nrules:\n  - when: frames_to_rock <= 6\n    do: jump\n```\n"
# A broken candidate, and its repair, which is kept. A later run gets the same again, and is quick to resume, since
# the gate refuses that without an episode.
REPLIES = [_GOOD_REPLY.replace("do: jump", "do: fly"), _GOOD_REPLY, _GOOD_REPLY]
CODER = 'cat >/dev/null; set -- replies/*; cat "$1" && rm "$1"'

# A sample of 3 by 3 pixels falls on the middle of one, so every browser picks the same, and the digest can be pinned.
LIGHTS = {
    "/": '<!doctype html><canvas width="12" height="12"></canvas><script src="lights.js"></script>',
    "/lights.js": """let score = 0;
const context = document.querySelector("canvas").getContext("2d");
const below = (limit) => Math.floor(Math.random() * limit);
addEventListener("keydown", () => score++);
setInterval(() => {
  context.fillStyle = `rgb(${below(256)}, ${below(256)}, ${score % 256})`;
  context.fillRect(below(12), below(12), 2, 2);
}, 20);
""",
}
LIGHTS_YAML = """name: Lights
url: http://lights.test/
perception: pixels
resolution: [4, 4]
actions: {wait: {}, tap: {press: [Space]}}
score: score
seconds: 1
"""
BROKEN = {
    "index.html": '<!doctype html><script>addEventListener("keydown", () => missing())</script>',
    "game.yaml": "name: Broken\nurl: index.html\nperception: {read: '0'}\nactions: {wait: {}, tap: {press: [a]}}\n",
}
# No action of its own finds this fault, so the replay has one of the inputs that only `fuzz` gives.
CLICKED = BROKEN | {"index.html": '<!doctype html><script>addEventListener("mousedown", () => missing())</script>'}

ADD = (
    "add hurdles --goal 'Jump the rocks.' --perception canvas2d --viewport 160x80 --input synthetic --start none"
    " --action jump=press:Space --score game.score --over game.over --workers 1"
)
AGENT = "agent hurdles --engine openai --base-url $MODEL --model scripted --see state --steps 2 --size 64 --workers 1"
WORLD = "world --seed 2 --size 10 --population 8 --turns 60 --decay 1.5"


def write_files():
    """In the working folder, whose `home` is IBGAMER_HOME."""
    _write("clicked", CLICKED)
    run("fuzz clicked --episodes 5 --seconds 3 --out findings --workers 1", status=1)
    _learn()
    _write("hurdles", {"index.html": HURDLES})
    _write("broken", BROKEN)
    run(ADD)
    # `add` gives the page by its full path, and has no flag for an episode's length.
    definition = Path("home/games/hurdles/game.yaml")
    edited = definition.read_text().replace(str(Path.cwd()), "../../..")
    definition.write_text(re.sub(r"(?m)^seconds: \d+", "seconds: 4", edited))
    _train()
    run("laya distill hurdles --minutes 0.2 --workers 1")
    _take_snapshot()
    run(AGENT)
    run(f"{WORLD} --log world.jsonl")
    run("play dino --seed 7 --seconds 8 --record replay.json --workers 1")
    run("play platformer --seed 7 --seconds 5 --lag 45-60 --record replay-lag.json --workers 1")
    run("library export hurdles --out pack.zip")
    run("config --coder openai --model scripted --effort low")
    # These reports hold the pictures a second time, and a .gitignore would keep the snapshot out of the commit.
    reports = [*Path("home").glob("agent-runs/*/report.html"), *Path("home").glob("runs/rain/*/report.html")]
    for path in [*reports, Path("home/snapshots/.gitignore")]:
        path.unlink()
    shutil.rmtree("home/locks")


def _write(folder, files):
    Path(folder).mkdir(parents=True)
    for name, text in files.items():
        Path(folder, name).write_text(text)


def _learn():
    rain("home/games/rain")
    trained = run("train rain --coder learn --from none --iterations 1 --episodes 400 --seed 1 --workers 1")
    assert trained["kept"] == [1], trained


def _train():
    """v1 is submitted, v2 is tuned and active, and v3 is a coder's, so the active version is not the highest."""
    _write("replies", {f"{number}.md": reply for number, reply in enumerate(REPLIES)})
    _write("draft", {"extractor.js": EXTRACTOR, "rules.yaml": WEAK_RULES, "coder.sh": CODER})
    run("submit hurdles --extractor draft/extractor.js --rules draft/rules.yaml --no-tune --why Jump. --workers 1")
    assert run("train hurdles --iterations 1 --minutes 1 --workers 1")["kept"] == [2]
    with_coder = "train hurdles --iterations 1 --coder 'command:sh draft/coder.sh' --workers 1"
    assert run(f"{with_coder} --from 1")["kept"] == [3]
    assert run(f"{with_coder} --from 3")["kept"] == []
    run("library use hurdles 2")
    shutil.rmtree("replies")
    shutil.rmtree("draft")


def _take_snapshot():
    """Only a remote game gets one, so a server on loopback answers as the proxy for every address."""
    _write("home/games/lights", {"game.yaml": LIGHTS_YAML})
    others = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    with serving() as server:
        server.files |= LIGHTS
        with mock.patch.dict(os.environ, others | {"all_proxy": server.url, "IBGAMER_OFFLINE": "0"}, clear=True):
            run("play lights --engine random --workers 1")


def cases():
    """Each runs in a fresh copy of the files. Its document's keys are pinned, and the values that `same` names."""
    last_run = max(Path("home/runs/hurdles").iterdir()).as_posix()
    push, shared = "library push ada/packs hurdles", ["library push ada/packs hurdles", "library remove hurdles -y"]
    played = "version mean episodes"
    return {
        "saved settings": _case("config", "coder model effort"),
        "history": _case("library show hurdles", "id name perception active models versions"),
        "active version": _case("play hurdles --seeds 1-2 --workers 1", played),
        "first version": _case("measure hurdles --version 1 --against 3 --seeds 1-2 --workers 1", f"{played} against"),
        "Laya model": _case("play hurdles --engine laya --seeds 1-2 --lag 45 --workers 1", played),
        "snapshot": _case("play lights --engine random --offline --workers 1", played),
        "finished run": _case(
            "train hurdles --resume --minutes 0.0001 --workers 1",
            "kept active tokens candidates",
            without=[f"{last_run}/run.json"],
        ),
        # The coder's program is gone, so this passes only on what the run stored.
        "interrupted run": _case(
            "train hurdles --resume --workers 1",
            "kept active before after tokens candidates",
            without=[f"{last_run}/0001/verdict.json"],
        ),
        "learnt version": _case("play rain --seeds 1-2 --workers 1", played),
        "learner's run": _case("train rain --resume --minutes 0.0001 --workers 1", "kept active candidates"),
        "replay": _case("replay replay.json --workers 1", "version identical episode"),
        "replay with lag": _case("replay replay-lag.json --workers 1", "version identical episode"),
        "pack": _case("library import pack.zip -y", after=["library remove hurdles -y"]),
        "pack plays": _case(
            "play hurdles --engine laya --workers 1",
            played,
            after=["library remove hurdles -y", "library import pack.zip -y"],
        ),
        "world log": _case("world --replay world.jsonl", "settings turns digest totals inhabitants"),
        "world": _case(WORLD, "settings turns ended digest totals inhabitants"),
        "add": _case(f"{ADD} --id again", "game identical"),
        "agent": _case(AGENT, "ended score game_seconds steps"),
        "brief": _case("brief hurdles --seconds 0.05 --out brief --workers 1", "game version"),
        "play --record": _case("play hurdles --record again.json --workers 1", "recordings"),
        "check": _case("check hurdles --workers 1", "identical frames digests"),
        "doctor": _case("doctor", "ok", after=["config --coder search"]),
        "fuzz": _case("fuzz broken --episodes 1 --seconds 1 --workers 1", status=1),
        "retest": _case("retest findings --workers 1", "passed", status=1),
        "inspect": _case("inspect hurdles --decision 12 --workers 1", "decision score raw state action"),
        "laya distill": _case("laya distill hurdles --seconds 0.5 --minutes 0.001 --workers 1", "game version"),
        "laya setup": _case("laya setup"),
        "library export": _case("library export hurdles --out again.zip", "games"),
        "library list": _case("library list"),
        "library pull": _case("library pull ada/packs hurdles -y", after=shared),
        "library pull, to list": _case("library pull ada/packs", "repo", after=[push]),
        "library push": _case(push, "games"),
        "library push --dry-run": _case(f"{push} --dry-run", "repo"),
        "library remove": _case("library remove hurdles -y", "id"),
        "library use": _case("library use hurdles 1", "id active"),
        "submit": _case(
            "submit hurdles --from 1 --rules home/rules/hurdles/v1.yaml --no-tune --workers 1", "kept outcome", status=1
        ),
        "train --check-only": _case("train hurdles --check-only --seconds 0.05 --workers 1", "kept active"),
        "train --engine laya": _case(
            "train hurdles --engine laya --coder search --seconds 0.1 --minutes 0.001 --workers 1"
        ),
    }


def _case(command, same="", **rest):
    return {"command": command, **rest, "same": same.split()}


def read_in_ui(get):
    """What the UI makes of the agent's log, and of each training run. It shows the last run, so each is removed."""
    [listed] = get("/api/agent/runs").json()
    lines = get(f"/api/agent/log?run={listed['id']}").json()["lines"]
    pictures = [line["picture"] for line in lines if line.get("picture")]
    sizes = [len(get(f"/api/agent/picture?run={listed['id']}&name={name}").content) for name in pictures]
    runs = []
    for folder in sorted(Path("home/runs/hurdles").iterdir(), reverse=True):
        runs.append(get("/api/train/last?game=hurdles").json())
        shutil.rmtree(folder)
    return {"agent_log": lines, "picture_bytes": sizes, "training_runs": runs}
