import gzip
import json
import os
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from support.games import write_game
from support.sites import GET, Commands, last_raw, redirect, serving

from ibgamer.browser import addresses, download
from ibgamer.browser.site import needs_network
from ibgamer.errors import GameError, IbgamerError, InputError
from ibgamer.runtime import Job, Options, Pool, make_plan, play

LEVELS = GET + "<script>get('one', 'one.txt'); setTimeout(() => get('two', 'two.txt'), 1500)</script>"


@pytest.fixture
def commands(pool):
    return Commands(pool)


@pytest.fixture
def site(monkeypatch):
    """game.test leads to a server on loopback, and no other name leads anywhere."""

    def resolve(host):
        if host not in ("game.test", "www.google-analytics.com"):
            raise socket.gaierror("no such name")
        return ["127.0.0.1"]

    monkeypatch.setattr(download, "resolve", resolve)
    monkeypatch.setattr("urllib.request.getproxies", dict)
    with serving() as server:
        server.remote = f"http://game.test:{server.server_port}"
        server.files |= {"/": LEVELS, "/one.txt": "1", "/two.txt": "2"}
        yield server


def game_at(url, confined=False, **keys):
    files = {"origin.yaml": "source: a pack"} if confined else {}
    return write_game("far", "", files, url=url, perception={"read": "seen"}, **keys)


def test_later_runs_play_from_the_snapshot_until_it_is_refreshed(site, commands):
    game = game_at(site.remote)
    assert needs_network(game, Options())
    assert commands.seen(game) == {"one": "1"}
    assert commands.notes == ["Stored a snapshot of far: 2 files. Later runs play from it."]
    site.files["/one.txt"] = "changed"
    assert commands.seen(game) == commands.seen(game, offline=True) == {"one": "1"}
    assert commands.notes == ["The snapshot of far is less than a minute old. --refresh renews it."]
    assert (site.heard, needs_network(game, Options())) == (["/", "/one.txt"], False)
    assert commands.seen(game, refresh=True) == commands.seen(game, offline=True) == {"one": "changed"}


def test_a_later_level_is_named_offline_and_added_online(site, commands):
    commands.seen(game_at(site.remote))
    longer = game_at(site.remote, seconds=2)
    assert commands.seen(longer, offline=True)["two"] == "failed"
    assert "could not get two.txt (offline). Play once online" in commands.notes[-1]
    assert commands.seen(longer)["two"] == "2"
    assert commands.notes[-1] == "Added 1 file to the snapshot of far."
    assert commands.seen(longer, offline=True)["two"] == "2"


@pytest.mark.parametrize(
    "fault",
    [lambda request: request.reply(200, "half", {"Content-Length": 99}), lambda request: request.reply(503)],
    ids=["truncated", "unavailable"],
)
def test_a_visit_cut_short_is_no_snapshot_and_replaces_none(site, commands, fault):
    game = game_at(site.remote)
    site.files["/one.txt"] = fault
    commands.seen(game)
    assert "cut short, so no snapshot was stored" in commands.notes[0] and needs_network(game, Options())
    site.files["/one.txt"] = "1"
    commands.seen(game)
    site.files["/one.txt"] = fault
    commands.seen(game, refresh=True)
    assert "the old snapshot stays" in commands.notes[0]
    assert commands.seen(game, offline=True) == {"one": "1"}


def test_an_interrupted_command_stores_nothing(site, commands):
    game = game_at(site.remote)
    with pytest.raises(KeyboardInterrupt), commands.pool() as pool:
        last_raw(pool, game)
        raise KeyboardInterrupt
    assert needs_network(game, Options())


def test_redirects_compression_cache_busters_and_dead_hosts_play_the_same_offline(site, commands):
    site.files |= {
        "/start": redirect("/"),
        "/": GET
        + """<script>get("fresh", "one.txt?" + Math.random()); get("packed", "packed?t=" + Date.now());
          get("a", "level?n=1"); get("b", "level?n=2");
          get("absent", "no"); get("dead", "//gone.test/font")</script>""",
        "/packed": lambda request: request.reply(200, gzip.compress(b"ok"), {"Content-Encoding": "gzip"}),
        "/level": lambda request: request.reply(200, request.path[-1]),
    }
    game = game_at(f"{site.remote}/start")
    expected = {"fresh": "1", "packed": "ok", "a": "1", "b": "2", "absent": 404, "dead": "failed"}
    assert commands.seen(game) == commands.seen(game, seed=2, offline=True) == expected


def test_ads_trackers_scores_and_sockets_are_not_sent(site, commands):
    site.files["/"] = f"""{GET}<script src="//www.google-analytics.com:{site.server_port}/analytics.js"></script>
      <script>get("post", "scores", {{method: "POST", body: "9"}}); get("get", "add.php?name=me&score=9");
      get("put", "{site.url}/put", {{method: "PUT"}}); get("near", "{site.url}/one.txt"); get("file", "one.txt");
      navigator.sendBeacon("beacon", "x"); new EventSource("events");
      new WebSocket("ws://127.0.0.1:{site.server_port}/socket").send("9")</script>"""
    seen = commands.seen(game_at(site.remote))
    assert seen == dict.fromkeys(["post", "get", "put", "near"], "failed") | {"file": "1"}
    assert site.heard == ["/", "/one.txt"]
    assert commands.notes[-1].startswith("Not sent")


@pytest.mark.parametrize("path", ["score.png", "js/highscores.js", "img/ads.png?v=2", "scores.json", "addScore.js"])
def test_a_game_s_own_files_are_not_taken_for_reports(path):
    assert not addresses.is_report(f"https://game.test/{path}")


def test_an_address_as_typed_names_the_same_file_as_the_browser_s():
    typed = addresses.file_name("https://Café.test:443/a/../mon jeu?nom=é#top")
    assert typed == addresses.file_name("https://xn--caf-dma.test/mon%20jeu?nom=%C3%A9")


def test_workers_fetch_each_file_once(site):
    with Pool(Options(workers=2)) as pool:
        play(pool, make_plan(game_at(site.remote, seconds=2), "random"), [1, 2, 3, 4])
    assert sorted(site.heard) == ["/", "/one.txt", "/two.txt"]


def test_processes_share_a_first_visit_through_a_proxy(site, commands):
    game = game_at("http://game.test/", seconds=2)
    environment = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    environment |= {"http_proxy": site.url, "IBGAMER_OFFLINE": "0"}
    command = [sys.executable, "-m", "ibgamer", "play", "far", "--engine", "random", "--workers", "1", "--json"]
    runs = [subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (json.loads(run.communicate()[0])["episodes"] for run in runs)
    assert first == second
    assert commands.seen(game, offline=True) == {"one": "1", "two": "2"}


def test_a_refresh_elsewhere_does_not_reach_a_running_command(site, commands):
    commands.seen(game_at(site.remote))
    with commands.pool() as running:
        last_raw(running, game_at(site.remote))
        site.files["/one.txt"] = "new"
        commands.seen(game_at(site.remote), refresh=True)
        assert last_raw(running, game_at(site.remote, seconds=2)) == {"one": "1", "two": "2"}
    assert commands.seen(game_at(site.remote, seconds=2), offline=True) == {"one": "new", "two": "failed"}


def test_a_snapshot_tells_its_age_and_refuses_a_newer_format_or_damage(site, commands, home):
    game = game_at(site.remote)
    commands.seen(game)
    (file,) = home.glob("snapshots/*.sqlite")
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        db.execute("UPDATE visit SET taken = ?", (time.time() - 3.5 * 86_400,))
        commands.seen(game)
        assert "is 3 days old" in commands.notes[0]
        db.execute("UPDATE visit SET format = 2")
    with pytest.raises(InputError, match="Upgrade ibgamer"):
        commands.seen(game)
    file.write_bytes(b"damaged" * 999)
    with pytest.raises(IbgamerError, match="--refresh"):
        commands.seen(game)
    assert commands.seen(game, refresh=True) == commands.seen(game, offline=True) == {"one": "1"}


def test_no_snapshot_and_no_network_names_the_bundled_games(site, commands, cli):
    game = game_at("http://gone.test/play/index.html")
    with pytest.raises(GameError, match=r"no connection.*\n.*--mirror http://gone.test/play/=DIR.*dino, flappy-bird"):
        commands.seen(game)
    ran = cli("play", "far", "--engine", "random")
    assert ran.status == 2 and "offline" in ran.err and "dino, flappy-bird" in ran.err
    assert "--refresh needs the network" in cli("play", "far", "--engine", "random", "--refresh").err


def test_a_loopback_game_is_read_once_by_each_command_and_never_stored(site, commands, home):
    game = game_at(site.url)
    with commands.pool(offline=True) as pool:
        assert last_raw(pool, game) == {"one": "1"}
        site.files["/one.txt"] = "edited"
        assert last_raw(pool, game) == {"one": "1"}
    assert commands.seen(game, offline=True) == {"one": "edited"}
    assert not (home / "snapshots").exists() and not needs_network(game, Options())
    assert all(headers[download.PAGE_HEADER] for headers in site.headers)


def test_a_local_game_s_remote_library_is_stored(site, commands):
    game = write_game("near", f"{GET}<script>get('one', '{site.remote}/one.txt')</script>", perception={"read": "seen"})
    assert commands.seen(game) == commands.seen(game, offline=True) == {"one": "1"}


def test_no_page_reaches_the_web_ui(site, pool, monkeypatch):
    monkeypatch.setattr(addresses, "UI_PORT", site.server_port)
    html = f"""{GET}<script>get('a', '{site.url}/'); get('b', '{site.remote}/');
      new WebSocket('ws://127.0.0.1:{site.server_port}/')</script><iframe src="{site.url}/"></iframe>"""
    with Pool(Options()) as own:
        assert last_raw(own, write_game("near", html, perception={"read": "seen"})) == {"a": "failed", "b": "failed"}
    assert site.heard == []


def test_a_confined_game_loads_from_nowhere_private(site, commands, tmp_path):
    write_game("other", "<p>private</p>")
    for url in (site.url, site.remote, "../other/index.html", (tmp_path / "far/index.html").as_uri()):
        with pytest.raises(InputError, match="url: "):
            commands.seen(game_at(url, confined=True))
    assert site.heard == []


def test_a_confined_game_calls_nowhere_private_even_through_a_redirect(site, commands, monkeypatch):
    port = site.server_port
    # The public address is only looked at: the connection goes to the proxy.
    monkeypatch.setattr(download, "resolve", lambda host: ["192.0.0.9" if host == "public.test" else "127.0.0.1"])
    with serving() as proxy:
        monkeypatch.setattr("urllib.request.getproxies", lambda: {"http": proxy.url})
        targets = [site.url, site.remote, f"http://localhost:{port}", f"http://2130706433:{port}", "/a", "/b"]
        proxy.files |= {
            "/": f"{GET}<script>{json.dumps(targets)}.forEach((url) => get(url, url)); get('own', 'own')</script>",
            "/a": redirect(site.url),
            "/b": redirect(site.remote),
            "/own": "ok",
        }
        seen = commands.seen(game_at("http://public.test/", confined=True))
    assert seen == dict.fromkeys(targets, "failed") | {"own": "ok"}
    assert (site.heard, sorted(proxy.heard)) == ([], ["/", "/a", "/b", "/own"])


def test_a_confined_game_s_frames_and_workers_stay_confined(site, commands):
    calls = f"fetch('{site.url}/fetch').catch(() => 0); new WebSocket('ws://127.0.0.1:{site.server_port}/socket');"
    html = """<script>let done = 0; onmessage = () => done++; new Worker('worker.js').onmessage = onmessage</script>
      <iframe sandbox="allow-scripts" src="frame.html"></iframe>"""
    files = {
        "origin.yaml": "source: a pack",
        "worker.js": f"{calls} postMessage(1)",
        "frame.html": f"<script>{calls} parent.postMessage(1, '*')</script>",
    }
    game = write_game("packed", html, files, perception={"read": "done"}, seconds=60)
    with Pool(Options(offline=True)) as pool:
        session = pool.session(Job(make_plan(game, "random"), 1), raws=True)
        while session.run(session.timestep.index + 1).raw.value < 2:
            time.sleep(0.03)
        time.sleep(0.3)
    assert site.heard == []


@pytest.mark.parametrize("host", ["10.0.0.1", "172.16.0.1", "169.254.0.1", "0x7f.1", "[::ffff:10.0.0.1]", "[fd00::1]"])
def test_private_addresses_are_known_by_their_spelling(host):
    assert addresses.is_private(f"http://{host}/")
