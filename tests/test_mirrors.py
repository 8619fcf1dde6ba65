import time
import unicodedata
from pathlib import Path

import pytest
from support.games import write_game
from support.sites import GET, Commands, last_raw, serving
from support.vite import needs_vite, vite_server, wait_for_log

from ibgamer.browser.options import Mirror
from ibgamer.browser.site import Site, needs_network
from ibgamer.errors import InputError
from ibgamer.runtime import Job, Options, make_plan


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def served(url, *mirrors):
    answer = Site(write_game("game", ""), Options.from_settings(mirrors=mirrors)).respond(url)
    return answer.body.decode() if getattr(answer, "status", 0) == 200 else getattr(answer, "status", None)


def test_the_longest_prefix_wins_in_any_order_and_only_whole_names_match():
    write({"short/lib/a.js": "short", "short/library/a.js": "short", "long/a.js": "long"})
    mirrors = ["https://game.test/=short", "https://game.test/lib=long"]
    assert (
        served("https://game.test/lib/a.js?v=1", *mirrors)
        == served("https://game.test/lib/a.js", *mirrors[::-1])
        == "long"
    )
    assert served("https://game.test/library/a.js", *mirrors) == "short"
    assert served("https://game.test.example/lib/a.js", *mirrors) is None


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("prefix", ["HTTPS://Café.test:443/mon jeu é/", "https://xn--caf-dma.test/mon%20jeu%20e%cc%81"])
def test_accents_spaces_and_case_in_a_mirror(form, prefix):
    write({unicodedata.normalize(form, "my dir/niveau é.txt"): "ok"})
    assert served("https://xn--caf-dma.test/mon%20jeu%20%C3%A9/niveau%20%C3%A9.txt", f"{prefix}=my dir") == "ok"


def test_the_variable_lists_folders_with_spaces_and_a_flag_comes_first(monkeypatch):
    write({"a b/x": "listed", "c d/x": "other", "flag/x": "flag"})
    monkeypatch.setenv("IBGAMER_MIRROR", "https://a.test/=a b  https://c.test/=c d")
    assert (served("https://a.test/x"), served("https://c.test/x")) == ("listed", "other")
    assert served("https://a.test/x", "https://a.test=flag") == "flag"


@pytest.mark.parametrize(
    "text", ["", "dir", "https://a.test/", "ftp://a.test/=.", "https://[x/=.", "https://a.test/=no"]
)
def test_a_bad_mirror_is_refused(text):
    with pytest.raises(InputError, match="mirror"):
        Mirror.parse(text)


@pytest.mark.parametrize("root", ["https://game.test/", "http://ibgamer.localhost/"])
def test_hidden_files_and_those_outside_are_not_served_even_through_links(root, tmp_path):
    write({"secret": "x", "game/.env": "x", "game/.git/config": "x", "game/real/a": "ok", "game/sub/b": ""})
    links = {"link": "game", "game/in": "game/real", "game/out": "secret", "game/up": ".", "game/env": "game/.env"}
    for name, target in (links | {"game/sub/index.html": "secret", "game/loop": "game/loop"}).items():
        Path(name).symlink_to(tmp_path / target)
    assert served(f"{root}in/a", "https://game.test/=link") == "ok"
    names = [
        ".env",
        "%2egit/config",
        "..%2fsecret",
        f"/{tmp_path}/secret",
        "out",
        "up/secret",
        "env",
        "sub/",
        "loop",
        "%00",
    ]
    assert {served(root + name, "https://game.test/=link") for name in names} == {404}


def test_a_mirrored_game_plays_offline_even_when_confined_and_names_what_it_lacks(pool):
    html = f"{GET}<script>get('own', 'é 1.txt'); get('far', 'https://cdn.test/a.js')</script>"
    write({"copy/index.html": f"<meta charset=utf-8>{html}", "copy/é 1.txt": "ok"})
    game = write_game("far", "", {"origin.yaml": "source: a"}, url="https://game.test/é", perception={"read": "seen"})
    commands, mirrors = Commands(pool), (Mirror.parse("https://game.test/é/=copy"),)
    assert commands.seen(game, offline=True, mirrors=mirrors) == {"own": "ok", "far": "failed"}
    assert commands.notes == ["far could not get https://cdn.test/a.js (offline)."]
    assert not needs_network(game, Options(mirrors=mirrors))


def test_a_folder_is_read_once_by_each_command(pool):
    commands = Commands(pool)
    game = write_game(
        "near", f"{GET}<script>get('a', 'a'); get('b', 'b')</script>", {"a": "old"}, perception={"read": "seen"}
    )
    with commands.pool(offline=True) as running:
        first = last_raw(running, game)
        write({"near/a": "new", "near/b": "new"})
        assert last_raw(running, game) == first == {"a": "old", "b": 404}
    assert commands.seen(game, offline=True) == {"a": "new", "b": "new"}


def test_the_user_s_own_game_may_open_a_socket_on_loopback_but_not_for_hot_reload(pool):
    with serving() as server:
        server.files["/"] = (
            "<script>for (const path of ['/ws', '/_next/webpack-hmr', '/play']) new WebSocket(path)</script>"
        )
        last_raw(pool, write_game("near", "", url=server.url))
        wait_for(lambda: server.heard == ["/", "/play"])


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@needs_vite
def test_vite_s_hot_reload_cannot_disturb_an_episode(pool):
    code = "window.n ??= 0; setInterval(() => (window.n += {}), 100); import.meta.hot.accept();"
    write({"app/index.html": '<script type="module" src="/main.js"></script>', "app/main.js": code.format(1)})
    with vite_server("app") as url:
        game, commands = write_game("dev", "", perception={"read": "n"}, score="n").at(url), Commands(pool)
        with commands.pool(offline=True) as running:
            job = Job(make_plan(game, "random"), 1)
            (calm,) = running.episodes([job])
            session = running.session(job)
            session.run(10)
            write({"app/main.js": code.format(100), "app/index.html": Path("app/index.html").read_text() + "<p>"})
            wait_for_log("hmr update", "page reload")
            time.sleep(0.3)
            session.run()
            assert session.result() == calm == running.episodes([job])[0]
        assert (calm.ended, calm.errors) == ("time", ())
        assert commands.seen(game, offline=True) >= 800
