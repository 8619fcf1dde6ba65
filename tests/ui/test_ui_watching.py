import time

import pytest
from support.games import write_game
from support.packs import trained

from ibgamer.library.registry import find_game
from ibgamer.runtime import Job, Trace, make_plan
from ibgamer.ui import seeking, watching

END = 10**9


def test_watching_gives_the_digest_of_play_however_it_is_steered(ui, cli):
    watch = ui.post("watch", game="dino", players=[{"engine": "random"}], seed=7, lag="45-60", tick=50, boxed=True)
    assert ui.steer(watch, paused=True, step=3)[0]["boxes"]
    ui.steer(watch, position=0, boxed=False)
    ui.steer(watch, paused=False, speed=16)
    [frame] = ui.until(watch, lambda view: view["frames"][0]["ended"])["frames"]
    played = cli("play", "dino", "--engine", "random", "--seed", 7, "--lag", "45-60", "--tick", 50, "--json")
    assert [frame["result"]] == played.json["episodes"]


def test_any_decision_can_be_revisited_even_with_no_room_for_frames(ui, pool, monkeypatch):
    monkeypatch.setattr(seeking, "MAX_CACHE_BYTES", 0)
    [episode] = pool.episodes([Job(make_plan(trained([6])), 1, Trace(every=1))])
    watch = ui.post("watch", game="hurdles", players=[{}], paused=True)
    assert ui.steer(watch, position=END)[0]["result"]["digest"] == episode.digest
    for index in (100, 3, 200, 203):
        [frame] = ui.steer(watch, position=2 * index)
        assert (frame["index"], frame["state"]) == (index, episode.steps[index].timestep.state)
        actions = [step.decision.action for step in episode.steps[: index + 1]]
        assert frame["recent"] == ([None] * seeking.RECENT + actions)[-seeking.RECENT :]


def test_play_has_pictures_between_slow_decisions_and_they_change_nothing(pool):
    plan = make_plan(find_game("pacman"), seconds=2, tick=100)
    watched = seeking.SeekableEpisode(pool, plan, 1)
    frames = [watched.show(position, False, True, lambda: False) for position in (60, 62, 64, 66, 68, 110, 120)]
    assert [(frame["index"], frame["offset"]) for frame in frames[:5]] == [(10, 0), (10, 2), (10, 4), (11, 0), (11, 2)]
    assert len({frame["picture"] for frame in frames}) == len(frames)
    assert frames[-1]["result"]["digest"] == pool.episode(Job(plan, 1)).digest
    assert watched.show(64, False, False, lambda: False)["picture"] == frames[0]["picture"]
    watched.close()


def test_a_run_that_nobody_reads_plays_to_its_end_and_then_lets_its_browser_go(ui, monkeypatch):
    monkeypatch.setattr(watching, "ABANDONED_S", 0)
    trained([6], seconds=1)
    task = ui.server.app.tasks.find(ui.post("watch", game="hurdles", players=[{}], speed=8)["id"])
    task.thread.join(120)
    assert (task.view["status"], task.view["frames"][0]["ended"]) == ("stopped", "time")


def test_play_is_never_faster_than_the_game(ui):
    trained([6], seconds=1)
    watch = ui.post("watch", game="hurdles", players=[{}], paused=True)
    ui.steer(watch, position=0)
    began = time.monotonic()
    ui.steer(watch, paused=False)
    ui.until(watch, lambda view: view["frames"][0]["ended"])
    assert time.monotonic() - began >= 0.95


def test_a_game_that_cannot_be_played_says_why(ui, home):
    write_game(home / "games" / "broken", "", score="missing.score")
    view = ui.ended(ui.post("watch", game="broken", players=[{"engine": "random"}]))
    assert (view["status"], "missing" in view["error"]) == ("failed", True)


@pytest.mark.parametrize("perception", [{"read": "({x})"}, "pixels", "canvas2d"])
def test_every_perception_has_boxes_that_follow_the_game(pool, perception):
    html = """<body style="margin:0"><canvas id=c width=200 height=100></canvas><script>
      let x = 0;
      addEventListener("keydown", () => (x += 2));
      requestAnimationFrame(function draw() {
        const pen = c.getContext("2d");
        for (const [colour, ...box] of [["#fff", 0, 0, 200, 100], ["#f00", x, 20, 30, 30]])
          Object.assign(pen, { fillStyle: colour }).fillRect(...box);
        requestAnimationFrame(draw);
      });
    </script>"""
    game = write_game("square", html, perception=perception, score="x", seconds=4, start=[{"wait": 50}])
    watched = seeking.SeekableEpisode(pool, make_plan(game, "random"), 1)
    for position in (200, 202, 20):
        frame = watched.show(position, True, False, lambda: False)
        [box] = [box for box in frame["boxes"] if box[4].startswith("red ")]
        assert (frame["score"] > 0, box[:4]) == (True, pytest.approx((frame["score"], 20, 30, 30), abs=3))
    watched.close()


def test_a_watch_that_makes_room_says_so_but_one_that_replaces_another_needs_none(ui, monkeypatch):
    monkeypatch.setattr(watching.Watch, "__call__", lambda _, task: task.stopping.wait())
    watches = [ui.post("watch", game=game, players=[{}]) for game in ("dino", "pacman", "platformer")]
    assert ui.post("watch", game="pacman", players=[{}], replaces=watches[1]["id"])["closed"] == []
    assert ui.post("watch", game="flappy-bird", players=[{}])["closed"] == ["dino"]
    assert "closed to make room" in ui.ended(watches[0])["reason"]
