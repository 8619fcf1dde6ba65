"""Each engine, from npm, draws the same small scene. Its boxes must be where the screenshot has their colours."""

import re
from pathlib import Path

import pytest
from support.perceiving import BLUE, GREEN, RED, assert_boxed, assert_same_unpainted, from_npm, look, page, the

from ibgamer.errors import InputError

PAGES = Path(__file__).parent / "pages"
YELLOW = (255, 255, 0)
SCRIPTS = '<body><script src="engine.js"></script><script src="game.js"></script>'
SHRUNK = "<style>canvas { width: 288px !important; height: 216px !important; margin: 9px 30px !important }</style>"
MODULE = '<body><script type="module" src="game.js"></script>'


def files(engine, script):
    return {"engine.js": from_npm(engine), "game.js": (PAGES / script).read_text()}


@pytest.mark.parametrize(
    ("engine", "script"),
    [
        ("phaser2/build/phaser.min.js", "phaser2.js"),
        ("phaser3/dist/phaser.min.js", "phaser3.js"),
        ("phaser4/dist/phaser.min.js", "phaser3.js"),
    ],
)
def test_phaser_shows_sprites_text_shapes_and_tiles_after_the_camera(pool, engine, script):
    session = look(pool, page("phaser", SHRUNK + SCRIPTS, files(engine, script)), decisions=3)
    assert_boxed(session, {"hero": RED, "sheet 1": GREEN, "circle #ffff00": YELLOW, "tile 0": BLUE})
    raw = session.timestep.raw.value
    assert len(raw["objects"]) == 4
    assert the(raw["objects"], image="hero", group="team", angle=90)
    assert the(raw["objects"], kind="text", text="Score 7")
    coin = the(raw["objects"], image="sheet", frame=1, vx=30, vy=0)
    assert coin["body"]["w"] == coin["w"]
    layer = the(raw["tilemaps"], name="ground", solid=[0])
    assert layer["tiles"][12 - layer["row"]][10 - layer["column"]] == 0
    assert layer["x"] + raw["camera"]["x"] == layer["column"] * layer["w"]
    session.run(6)
    assert the(session.timestep.raw.value["objects"], id=coin["id"])["x"] == pytest.approx(coin["x"] + 3, abs=0.6)
    assert_same_unpainted(pool, session)


def test_phaser_is_found_in_a_module_with_no_global(pool):
    game = 'import * as Phaser from "./engine.js";\n' + (PAGES / "phaser3.js").read_text().replace("CANVAS", "WEBGL")
    session = look(
        pool, page("phaser", MODULE, {"engine.js": from_npm("phaser4/dist/phaser.esm.min.js"), "game.js": game})
    )
    assert session.evaluate("typeof Phaser") == "undefined"
    assert the(session.timestep.raw.value["objects"], image="hero")


def test_phaser_is_seen_inside_an_iframe(pool):
    inner = files("phaser2/build/phaser.min.js", "phaser2.js") | {"inner.html": SCRIPTS}
    html = '<iframe src="inner.html" width="350" height="270" style="margin: 10px 25px; border: 4px solid"></iframe>'
    assert_boxed(look(pool, page("phaser", html, inner, frame="iframe")), {"hero": RED, "tile 0": BLUE})


@pytest.mark.parametrize("build", ["pixi5/dist", "pixi6/dist/browser", "pixi7/dist", "pixi8/dist"])
def test_pixi_shows_its_stage(pool, build):
    start = [{"until": "!!window.ready"}, {"wait": 50}]
    session = look(
        pool, page("pixi", SHRUNK + SCRIPTS, files(f"{build}/pixi.min.js", "pixi.js"), start=start), decisions=2
    )
    assert_boxed(session, {"red.png": RED, "sheet.png": GREEN, "circle #ffff00": YELLOW})
    objects = session.timestep.raw.value["objects"]
    assert len(objects) == 4
    assert the(objects, image="red.png", group="team", angle=90)
    assert the(objects, image="sheet.png", crop=[16, 0, 16, 16], flipped=True)
    assert the(objects, kind="text", text="Score 7")
    assert_same_unpainted(pool, session)


def cocos2():
    """The package is a list of sources, in the order that its configuration gives."""
    paths = dict(re.findall(r"(\w+) : '\[%.*%\](.*)'", from_npm("cocos2d-html5/cfg/jsRes.js").decode()))
    config = from_npm("cocos2d-html5/cfg/resCfg.js").decode()
    order = re.findall(r"jsRes\.(\w+)", config.partition("resCfg[TEST_BASE]")[0])
    sources = [from_npm(f"cocos2d-html5/{paths[name]}") for name in order]
    return b";\n".join([b"var cc = {}; document.ccConfig = { renderMode: 1 }", *sources])


@pytest.mark.parametrize("engine", [cocos2, lambda: from_npm("cocos3/lib/cocos2d-3.17.js")], ids=["2.2", "3.17"])
def test_cocos_shows_its_scene_with_y_downwards(pool, engine):
    html = '<body><canvas id="gameCanvas" width="320" height="240"></canvas>' + SCRIPTS
    sources = {"engine.js": engine(), "game.js": (PAGES / "cocos.js").read_text()}
    session = look(pool, page("cocos", html, sources, start=[{"wait": 500}]), decisions=2)
    assert_boxed(session, {"red.png": RED, "sheet.png": GREEN, "rect #ffff00": YELLOW})
    objects = session.timestep.raw.value["objects"]
    assert len(objects) == 4
    assert the(objects, image="red.png", group="5", angle=90)
    assert the(objects, image="sheet.png", crop=[16, 0, 16, 16], flipped=True)
    assert the(objects, kind="text", text="Score 7")
    assert_same_unpainted(pool, session)


def test_three_projects_what_is_before_the_camera(pool):
    sources = {name: from_npm(f"three/build/{name}") for name in ("three.module.js", "three.core.js")}
    game = page("three", SHRUNK + MODULE, sources | {"game.js": (PAGES / "three.js").read_text()})
    session = look(pool, game, decisions=2)
    assert_boxed(session, {"hero": RED, "sprite #00ff00": GREEN, "box #ffff00": YELLOW})
    raw = session.timestep.raw.value
    assert raw["camera"]["position"] == [0, 2, 8]
    assert the(raw["objects"], name="hero", group="team", position=[-1.5, 0, 0], size=[1.5, 3, 1.5])
    assert the(raw["objects"], shape="box", instance=1)
    floor = the(raw["objects"], name="floor")
    assert 0 < floor["y"] < raw["height"] < floor["y"] + floor["h"]
    assert_same_unpainted(pool, session)


@pytest.mark.parametrize("perception", ["phaser", "pixi", "cocos", "three"])
def test_a_page_without_the_engine_is_an_error_that_names_the_remedy(pool, perception):
    with pytest.raises(InputError, match=r"perception: no .* game is running in the page\. Set `frame`"):
        look(pool, page(perception, "<canvas></canvas>", seconds=3), decisions=90)


def test_watching_for_an_engine_leaves_the_game_s_own_properties_alone(pool):
    html = "<script>const own = { a: 1 }; own.isBooted = 2; own.isBooted++; Object.freeze({}).worldAlpha = 1;</script>"
    session = look(pool, page("phaser", html))
    assert session.evaluate("JSON.stringify([own, ({}).isBooted])") == '[{"a":1,"isBooted":3},null]'
