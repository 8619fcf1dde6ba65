import time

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
    watched.cache.close()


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
