import signal
import subprocess
import sys
from urllib.parse import urlsplit

import httpx2
from support.games import write_game
from support.learner import script_learner
from support.model_servers import Fault, ModelServer
from support.packs import trained

from ibgamer.browser.download import PAGE_HEADER
from ibgamer.runtime import Job, make_plan

TOKEN = "a-token-of-this-test"


def test_only_its_own_page_may_call_it(ui):
    port = urlsplit(ui.url).port
    foreign = [
        {"Host": f"rebound.example:{port}"},
        {"Host": "localhost.example"},
        {"Host": "[broken"},
        {"Origin": "https://example.org"},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {PAGE_HEADER: "1", "Origin": ui.url},
    ]
    for method, path in (("GET", "/api/status"), ("POST", "/api/train"), ("GET", "/static/main.js")):
        assert {ui.http.request(method, path, headers=headers).status_code for headers in foreign} == {403}
    own = [{}, {"Origin": ui.url, "Sec-Fetch-Site": "same-origin"}, {"Host": f"LOCALHOST:{port}"}]
    assert {ui.http.get("/api/status", headers=headers).status_code for headers in own} == {200}
    assert ui.http.post("/api/task/stop", content="{}", headers={"content-type": "text/plain"}).status_code == 400
    assert "frame-ancestors 'none'" in ui.http.get("/").headers["content-security-policy"]


def test_a_game_cannot_call_it(ui, pool, monkeypatch):
    called = []
    monkeypatch.setattr(ui.server.app.tasks, "all", lambda: called.append(True) or [])
    html = f"""<img src="{ui.url}/api/status"><script>
      var answered = 0;
      fetch("{ui.url}/api/status", {{ mode: "no-cors" }}).finally(() => answered++);
    </script>"""
    assert pool.session(Job(make_plan(write_game("nosy", html, score="answered"), "random"), 1)).run().score == 1
    assert called == []


def test_with_a_token_every_request_needs_it(serve, monkeypatch):
    monkeypatch.setenv("IBGAMER_UI_TOKEN", TOKEN)
    ui = serve()
    assert ui.url.endswith(f"/?token={TOKEN}")
    assert {ui.http.get(path).status_code for path in ("/", "/api/status", "/?token=wrong", "/?token=é")} == {401}
    entered = ui.http.get(ui.url)
    assert (entered.headers["location"], "httponly" in entered.headers["set-cookie"].lower()) == ("/", True)
    assert ui.http.get("/api/status").status_code == 200
    assert ui.http.get("/api/status", headers={"Host": "rebound.example"}).status_code == 403


def test_an_address_other_than_loopback_gets_a_token(serve, monkeypatch):
    # The socket is on loopback all the same.
    monkeypatch.setattr("socket.socket.getsockname", lambda _: ("192.0.2.1", 1986))
    monkeypatch.setattr("ibgamer.ui.server.UiServer.run", lambda _: None)
    assert len(serve().url.partition("?token=")[2]) >= 32


def test_a_port_in_use_is_named_with_its_remedy(ui, cli):
    port = urlsplit(ui.url).port
    ran = cli("ui", "--port", port)
    assert (ran.status, f"Port {port} is in use" in ran.err, "--port" in ran.err) == (1, True, True)


def test_the_command_serves_until_it_is_interrupted():
    command = [sys.executable, "-m", "ibgamer", "ui", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "<title>ibgamer" in httpx2.get(process.stdout.readline().split()[-1], timeout=60).text
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.wait(60), "Traceback" in process.stderr.read()) == (0, False)


def test_bad_requests_get_a_line_that_says_why(ui):
    game = trained([6])
    watch, train = {"game": "hurdles", "players": [{}]}, {"game": "hurdles", "coder": "search"}
    refusals = [
        ("watch", watch | {"game": str(game.file)}, "Unknown game"),
        ("watch", watch | {"game": "\ud83d"}, "JSON"),
        ("watch", watch | {"players": [{"engine": "../jev.yaml"}]}, "Unknown engine"),
        ("watch", watch | {"players": [{"version": 9}]}, "no version 9"),
        ("watch", watch | {"players": [{"engine": "laya"}]}, "no Laya model"),
        ("watch", watch | {"lag": "soon"}, "Lag is milliseconds"),
        ("watch", watch | {"seed": -1}, "A seed is"),
        ("watch", watch | {"tick": 0}, "A tick is"),
        ("watch", watch | {"speed": float("nan")}, "speed"),
        ("watch/steer", {"task": "none"}, "That run is gone"),
        ("train", train | {"coder": "command:python coder.py"}, "Unknown coder"),
        ("train", train | {"coder": "command"}, "Unknown coder"),
        ("train", train | {"coder": "openai", "base_url": ui.url}, "base_url"),
        ("train", train | {"coder": "claude", "model": "--help"}, "model"),
        ("train", train | {"coder": "anthropic"}, "ANTHROPIC_API_KEY"),
        ("train", train | {"note": "x" * 200_000}, "limit"),
        ("world", {"settings": {}, "engine": "command:python coder.py"}, "Unknown engine"),
        ("world", {"settings": {"size": 8, "population": 99}}, "room for 16"),
        ("add/open", {"address": "no/such/folder"}, "does not exist"),
    ]
    for path, body, reason in refusals:
        answer = ui.try_post(path, **body)
        assert (answer.status_code, reason in answer.json()["error"]) == (400, True), answer.text
    assert ui.http.get("/api/agent/picture", params={"run": "..", "name": "pictures/a.png"}).status_code == 400
    assert ui.get("status")["tasks"] == []


def test_the_page_can_choose_the_configured_command_but_not_read_it(ui, monkeypatch):
    monkeypatch.setenv("IBGAMER_CODER", "command:coder --key hunter2")
    coders = ui.get("train/coders")
    assert (coders["coder"], "command" in coders["names"], "hunter2" in str(coders)) == ("command", True, False)


def test_a_key_that_a_server_quotes_does_not_reach_the_page(ui, monkeypatch):
    key = "sk-of-this-test-0123456789"
    trained([12], seconds=1)
    with ModelServer(lambda _: Fault(401, f"Incorrect API key provided: {key}")) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.base_url("openai"))
        monkeypatch.setenv("OPENAI_API_KEY", key)
        view = ui.ended(ui.post("train", game="hurdles", coder="openai", model="stand-in"))
    assert (view["status"], key in str(view)) == ("failed", False)


def test_thumbnails_are_taken_once_and_no_site_is_visited_for_them(serve, home, monkeypatch):
    games = [trained([6]), write_game(home / "games" / "remote", "", url="https://example.org/game/")]
    monkeypatch.setattr("ibgamer.packs.catalog.game_files", lambda: {game.id: game.file for game in games})
    ui = serve()
    assert [game["needs_network"] for game in ui.get("games")] == [False, True]
    ui.ended(*ui.get("status")["tasks"])
    assert ui.http.get("/api/thumbnail", params={"game": "hurdles"}).content.startswith(b"\xff\xd8")
    again = serve()
    again.get("games")
    assert (again.get("status")["tasks"], list(again.get("status")["thumbnails"])) == ([], ["hurdles"])


def test_the_suggested_coder_is_one_that_can_work_for_the_game(ui, monkeypatch):
    script_learner(monkeypatch)
    trained([], "bare"), trained([6])
    monkeypatch.setenv("OPENAI_BASE_URL", ui.url)
    monkeypatch.setenv("IBGAMER_MODEL", "stand-in")
    bare, tunable = (ui.get("train/coders", game=game)["choice"] for game in ("bare", "hurdles"))
    assert ("problem" in bare, tunable["coder"], tunable["uses_llm"]) == (False, "search", False)
    assert (bare["coder"], ui.get("train/coders", game="hurdles", parent="none")["choice"]["minutes"]) == ("learn", 10)
    assert "has no policy" in ui.get("train/coders", game="bare", coder="search")["choice"]["problem"]
