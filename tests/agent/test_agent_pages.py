"""The agent's screen in a real browser."""

import io
from pathlib import Path

import pytest
from support.agents import opened
from support.games import write_game
from support.model_servers import ModelServer, call

from ibgamer.agent.executor import MoveExecutor
from ibgamer.agent.moves import GameControls
from ibgamer.agent.opening import Target, open_screen
from ibgamer.errors import InputError

RECORDER = """<!doctype html><body style="height: 5000px"><script>
  const events = [];
  let frame = 0;
  requestAnimationFrame(function count() { frame++; requestAnimationFrame(count); });
  for (const type of ["keydown", "keyup", "mousedown", "mouseup"]) {
    addEventListener(type, (e) => {
      if (!e.defaultPrevented) events.push([frame, type, e.code ?? [e.clientX, e.clientY, e.shiftKey]].join(" "));
    });
  }
</script>"""

TARGET = """<!doctype html><body style="margin: 0"><canvas width="200" height="100"></canvas><script>
  const context = document.querySelector("canvas").getContext("2d");
  let hits = 0, x, y;
  function place() {
    [x, y] = [Math.random() * 180, Math.random() * 80].map(Math.floor);
    context.clearRect(0, 0, 200, 100);
    context.fillRect(x, y, 20, 20);
  }
  onclick = (e) => { if (Math.abs(e.x - x - 10) < 10 && Math.abs(e.y - y - 10) < 10) hits++, place(); };
  place();
</script>"""


def move(screen, **fields):
    MoveExecutor(screen).execute(GameControls(screen.about).parse(fields))


def in_page(screen, source):
    return screen._session.evaluate(source)


def test_keys_and_clicks_land_on_exact_frames(pool):
    write_game("recorder", RECORDER, seconds=9)
    with open_screen(pool, Target("recorder")) as screen:
        move(screen, keys=[{"key": "ArrowDown", "ms": 500}, {"key": "Space", "at": 100, "ms": 200}])
        move(screen, keys=["Shift"], click=[0.25, 0.5], ms=100)
        move(screen, action="jump", ms=500)
        assert in_page(screen, "events") == [
            *("0 keydown ArrowDown", "6 keydown Space", "18 keyup Space", "30 keyup ArrowDown"),
            *("30 keydown ShiftLeft", "30 mousedown 200,300,true", "36 mouseup 200,300,true", "37 keyup ShiftLeft"),
            *("38 keydown Space", "40 keyup Space"),
        ]
        assert (screen.status.game_ms, in_page(screen, "scrollY")) == (1133.3, 0)


def test_each_other_use_of_the_mouse_happens_once(pool):
    log = "for (const type of ['mousedown', 'mouseup', 'wheel']) addEventListener(type, (e) => events.push(SAID))"
    said = "[type, e.deltaY ?? e.button, e.clientX].join(' ')"
    write_game("mouse", f"<script>const events = []; {log.replace('SAID', said)}</script>", seconds=9)
    with open_screen(pool, Target("mouse")) as screen:
        move(screen, drag=[[0.1, 0.5], [0.4, 0.5]], ms=20)
        move(screen, right_click=[0.5, 0.5], keys=[{"key": "a", "at": 100}])
        move(screen, move_by=[10, 0], wheel=-30)
        assert in_page(screen, "events") == [
            *("mousedown 0 80", "mouseup 0 320", "mousedown 2 400", "mouseup 2 400", "wheel -30 410")
        ]


def test_a_page_follows_its_own_links_and_never_leaves_its_origin(pool):
    with ModelServer([]) as other:
        away = other.base_url("anthropic")
        Path("menu.html").write_text(f"""<style>body > * {{ display: block; height: 20vh }}</style><script>0</script>
            <a href="{away}">a</a> <a href="{away}" target="_blank">b</a>
            <div onclick="location = '{away}'">c</div> <a href="level.html">d</a> <a href="dead.html">e</a>""")
        Path("level.html").write_text(RECORDER)
        with open_screen(pool, Target("menu.html")) as screen:
            for y in (0.1, 0.3, 0.5, 0.9):
                move(screen, click=[0.5, y])
                assert "tried to leave" in screen.status.notice and not screen.status.ended
            move(screen, click=[0.5, 0.7])
            move(screen, keys=["x"])
            assert in_page(screen, "events[0]") == "0 keydown KeyX"
            assert in_page(screen, "location.pathname") == "/level.html"
            targets = screen._session._tab.command("Target.getTargets")["targetInfos"]
            assert not any(away in target["url"] for target in targets)


def test_a_broken_milestone_is_an_error_and_never_just_unreached(pool):
    write_game("broken", RECORDER, {"milestones.yaml": "milestones: {far: window.nope}"})
    with pytest.raises(InputError, match=r"milestones\.yaml: far"), open_screen(pool, Target("broken")):
        pass


def test_the_command_wins_a_bare_page_by_clicking_what_it_sees(cli, monkeypatch):
    def model(request):
        left, top, right, bottom = opened(request.images[-1]).point(lambda value: 255 - value).getbbox()
        return call("move", click=[(left + right) / 2, (top + bottom) / 2])

    Path("target.html").write_text(TARGET)
    monkeypatch.setattr("sys.stdin", io.StringIO("y\nn\ny\ny\n"))
    with ModelServer(model) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.base_url("openai"))
        page = ["target.html", "--goal", "Click squares.", "--viewport", "200x100", "--won", "hits == 3"]
        ran = cli("agent", *page, "--engine", "openai", "--size", 400, "--confirm", "--json")
    assert (ran.status, ran.json["ended"], ran.json["steps"], ran.json["tokens"]["total"]) == (0, "won", 4, 480)


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["--crop", "0,0,1"], "--crop is"),
        (["--crop", "1,0,0,1"], "left below right"),
        (["--size", "9999"], "size"),
        (["--contrast", "nan"], "contrast"),
        (["--viewport", "big"], "viewport"),
        (["--seconds", "0"], "seconds"),
        (["--seed", "-1"], "seed"),
        (["--engine", "opnai"], "Did you mean 'openai'"),
        (["--engine", "world-rules"], "kind"),
        (["--caption-model", "m"], "--see caption"),
        (["--goal", "x" * 4001], "limit"),
    ],
)
def test_bad_input_gets_a_short_error(cli, args, said):
    with ModelServer([]) as server:
        ran = cli("agent", "platformer", "--engine", "openai", "--base-url", server.base_url("openai"), *args)
    assert ran.status == 2 and said in ran.err and ran.err.count("\n") <= 2


def test_a_key_in_the_environment_chooses_no_model(cli, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up")
    ran = cli("agent", "platformer")
    assert ran.status == 2 and "--engine anthropic" in ran.err
