import json
import shutil
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image
from support.games import HURDLES, hurdles, hurdles_rules, policy, write_game

from ibgamer.library.history import Record
from ibgamer.policy import Decision
from ibgamer.runtime import Job, Lag, Pool, Trace, make_plan, play
from ibgamer.runtime.recording import make_recording, read_recording, save_recording
from ibgamer.runtime.replaying import replay

TURNS_BLUE = """<body style="margin: 0"><canvas id="c" width="101" height="61"></canvas><script>
  const pen = c.getContext("2d");
  let frames = 0;
  requestAnimationFrame(function frame() {
    pen.fillStyle = "red";
    pen.fillRect(0, 0, 101, 61);
    pen.fillStyle = "blue";
    pen.fillRect(0, 0, 2 * frames++, 61);
    requestAnimationFrame(frame);
  });
</script>"""


@pytest.fixture
def cli(cli, pool, monkeypatch):
    """Each command reads its game anew, but none waits for a browser to start."""
    warm = Pool._browser
    monkeypatch.setattr(Pool, "_browser", lambda _: warm(pool))
    return lambda *args: cli(*args, "--workers", 1)


def with_policy():
    game = hurdles(seconds=4)
    game.history.save(policy(rules=hurdles_rules(7)), Record(), activate=True)
    return game


def test_a_recording_replays_with_its_policy_or_without(cli, home):
    game = with_policy()
    (episode,) = cli("play", "hurdles", "--seed", 5, "--lag", "10-30", "--record", "run.json", "--json").json[
        "episodes"
    ]
    assert read_recording(Path("run.json")).policy == game.history.version().policy.hash
    assert episode["score"] > 0 and Path("run.json").stat().st_size < 1000
    ran = cli("replay", "run.json", "--json")
    assert (ran.status, ran.json["identical"], ran.json["version"], ran.json["episode"]) == (0, True, 1, episode)
    assert cli("replay", "run.json", "--inputs-only", "--json").json["version"] is None
    shutil.rmtree(home)
    ran = cli("replay", "run.json")
    assert ran.status == 0 and "not in the library" in ran.err and "Identical" in ran.out


def test_a_replay_that_differs_fails_and_names_what_changed(cli):
    with_policy()
    cli("play", "hurdles", "--record", "run.json")
    Path("hurdles/index.html").write_text(HURDLES + "<!-- harmless -->")
    ran = cli("replay", "run.json")
    assert ran.status == 0 and "files changed since the recording: index.html" in ran.out
    Path("hurdles/index.html").write_text(HURDLES.replace("rock: 30", "rock: 10"))
    ran = cli("replay", "run.json")
    assert ran.status == 1 and "The result differs: score" in ran.out and "index.html" in ran.out
    assert cli("replay", "run.json", "--inputs-only").status == 0
    hurdles(score="game.score + 1")
    assert cli("replay", "run.json", "--json").json["changed_files"] == ["game.yaml"]
    Path("hurdles/index.html").write_text("broken")
    ran = cli("replay", "run.json")
    assert ran.status != 0 and "files changed" in ran.err


def test_each_seed_gets_a_file_that_moves_with_its_game(cli):
    hurdles("project/jeu é")
    ran = cli(
        "play", "project/jeu é", "--engine", "random", "--seeds", "7,9,7", "--record", "project/a/r.json", "--json"
    )
    assert [Path(name).name for name in ran.json["recordings"]] == ["r-7.json", "r-9.json"]
    Path("project").rename("moved")
    file = Path("moved/a/r-9.json")
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert cli("replay", file, "--json").json["episode"] == ran.json["episodes"][1]
    Path("moved/jeu é").rename("elsewhere")
    assert "--game" in cli("replay", file).err
    assert cli("replay", file, "--game", "elsewhere").status == 0


def test_aimed_staggered_and_unfinished_play_is_recorded_from_a_job_and_its_decisions(pool):
    html = "<script>const log = []; onclick = (e) => log.push([e.clientX, e.clientY, performance.now()])</script>"
    actions = {"wait": {}, "tap": {"click": [0.5, 0.5], "aim": True}}
    game = write_game("aim", html, perception={"read": "log"}, score="log.length", actions=actions)
    job = Job(replace(make_plan(game, "random", tick=50, lag=Lag(5, 40)), stagger=True), 3)
    decisions = [Decision(1, at=(1 / 3, 1.0)), Decision(0), Decision(0), Decision(1, at=(0.1, 0.2)), *[Decision(0)] * 3]
    session = pool.session(replace(job, forced=dict(enumerate(decisions))))
    session.run(len(decisions))
    save_recording(make_recording(job, decisions, session.result()), Path("part.json"))
    replayed = replay(pool, read_recording(Path("part.json")))
    assert (replayed.identical, replayed.episode.score, replayed.episode.decisions) == (True, 2, 7)
    unjudged = replay(pool, make_recording(job, decisions))
    assert (unjudged.identical, unjudged.episode) == (None, replayed.episode)


class Stuck:
    """Answers once, and then never."""

    def __init__(self):
        self.answered, self.release = threading.Event(), threading.Event()

    def decide(self, view):
        if view.index:
            self.release.wait()
        self.answered.set()
        return Decision(1)


def test_real_time_never_waits_for_the_engine_and_replays_exactly(pool):
    engine = Stuck()
    plan = replace(make_plan(write_game("idle", "", perception={"read": "1"}), "random"), engine=engine)
    played = play(pool, plan, [1], trace=Trace(every=1), on_step=lambda _: engine.answered.wait(), realtime=True)
    (episode,) = played.episodes
    engine.release.set()
    decisions = [step.decision for step in episode.steps]
    assert (episode.decisions, episode.timing.singles.total()) == (30, 1)
    assert decisions[-10:] == [Decision(1)] * 10
    assert replay(pool, make_recording(Job(plan, 1), decisions, episode)).identical


def test_real_time_changes_nothing_for_rules(cli, pool):
    plan = make_plan(with_policy(), seconds=1)
    ran = cli("play", "hurdles", "--seconds", 1, "--realtime", "--record", "run.json", "--json")
    assert ran.json["episodes"][0]["digest"] == play(pool, plan, [1]).episodes[0].digest
    assert cli("replay", "run.json").status == 0


def test_a_gif_and_a_video_show_the_game_at_its_own_speed(cli):
    ffmpeg = pytest.importorskip("imageio_ffmpeg")
    write_game("wipe", TURNS_BLUE, viewport=[101, 61])
    assert cli("play", "wipe", "--engine", "random", "--record", "run.GIF").status == 0
    with Image.open("run.GIF") as gif:
        colours, ms = [], 0
        for index in range(1, gif.n_frames):
            ms += gif.info["duration"]
            gif.seek(index)
            colours.append(gif.convert("RGB").getpixel((50, 30)))
    assert (gif.size, ms, colours[0], colours[-1]) == ((101, 61), 1000, (255, 0, 0), (0, 0, 255))
    cli("play", "wipe", "--engine", "random", "--record", "run.json")
    assert cli("replay", "run.json", "--record", "run.mp4").status == 0
    about, *frames = ffmpeg.read_frames("run.mp4")
    assert (about["fps"], about["size"], len(frames)) == (30, (102, 62), 31)
    red, _, blue = Image.frombytes("RGB", about["size"], frames[-1]).getpixel((50, 30))
    assert blue > 200 > 50 > red


@pytest.mark.parametrize("name", ["hurdles", "hurdles/game.yaml", "hurdles/game.yaml/run.json", "run.png", "x" * 300])
def test_a_bad_target_is_refused_before_play(cli, name):
    before = hurdles().file.read_text()
    ran = cli("play", "hurdles", "--engine", "random", "--record", name)
    assert (ran.status, ran.out, Path("hurdles/game.yaml").read_text()) == (2, "", before)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("", "not a recording"),
        ("[]", "not a valid recording"),
        ({"format": 3}, "Upgrade"),
        ({"seed": -1}, "seed"),
        ({"inputs": [[0, "fly"]]}, "'fly'"),
        ({"inputs": [[0]]}, "inputs"),
        ({"path": "\0"}, "--game"),
    ],
)
def test_a_bad_recording_gets_a_short_error(cli, change, said):
    valid = make_recording(Job(make_plan(hurdles(), "random"), 1), [Decision(0)]).model_dump()
    Path("bad.json").write_text(change if isinstance(change, str) else json.dumps(valid | change))
    ran = cli("replay", "bad.json")
    assert ran.status == 2 and said in ran.err and ran.err.count("\n") <= 2


def test_a_replay_that_differs_names_the_corrections_made_since_it_was_recorded(cli):
    write_game("held", "<script>n = 0; onkeydown = () => n++</script>", actions={"hold": {"hold": "a"}}, score="n")
    assert cli("play", "held", "--engine", "random", "--workers", 1, "--record", "run.json").status == 0
    recording = json.loads(Path("run.json").read_text())
    recording["result"]["score"] = 1  # With no key repeat.
    for emulation, named in ((recording.pop("emulation"), False), (None, True)):
        Path("run.json").write_text(json.dumps(recording | ({"emulation": emulation} if emulation else {})))
        ran = cli("replay", "run.json", "--workers", 1, "--json")
        assert (ran.status, ran.json["episode"]["score"]) == (1, 17)
        assert ("key repeat" in ran.err) == bool(ran.json["possible_cause"]) == named
