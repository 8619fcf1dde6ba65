"""canvas2d, dom and pixels, which need no engine."""

import base64
import io

import pytest
from PIL import Image
from support.perceiving import BLUE, GREEN, RED, assert_boxed, assert_same_unpainted, box_of, look, page, png, the

from ibgamer.survey.boxes import boxed_screenshot, boxes

CANVAS = """<canvas id="main" width="200" height="100"></canvas>
<img id="red" src="red.png" hidden><img id="sheet" src="sheet.png" hidden>
<script>
  const context = main.getContext("2d");
  const buffer = (width, height) => Object.assign(document.createElement("canvas"), { width, height });
  onload = async () => { %s };
</script>"""


def drawing(script, style="", **keys):
    return page("canvas2d", f"<style>{style}</style>" + CANVAS % script, **keys)


def draws(pool, script, seed=1, **keys):
    return look(pool, drawing(script, **keys), seed).timestep.raw.value["draws"]


def test_plain_draws_have_exactly_their_documented_fields(pool):
    script = "context.drawImage(sheet, 16, 0, 16, 16, 5, 6, 32, 32); context.fillRect(50, 2, 3, 4);"
    assert draws(pool, script) == [
        {"kind": "image", "image": "sheet.png", "crop": [16, 0, 16, 16], "x": 5, "y": 6, "w": 32, "h": 32},
        {"kind": "rect", "color": "#000000", "x": 50, "y": 2, "w": 3, "h": 4},
    ]


def test_after_thousands_of_tiles_a_large_rectangle_still_covers_them(pool):
    script = """for (let at = 0; at < 3000; at++) context.fillRect(at % 100, Math.floor(at / 100), 1, 1);
      context.fillRect(0, 0, 100, 29);"""
    assert [box_of(draw) for draw in draws(pool, script)] == [*([x, 29, 1, 1] for x in range(100)), [0, 0, 100, 29]]


def test_each_part_of_a_path_is_a_draw_under_its_transform(pool):
    script = """context.translate(10, 0); context.scale(2, 2);
      context.beginPath(); context.arc(10, 10, 5, 0, 7); context.moveTo(35, 10); context.arc(30, 10, 5, 0, 7);
      context.rect(50, 5, 4, 6); context.fill();
      context.beginPath(); context.moveTo(0, 20); context.lineTo(10, 30); context.stroke();
      context.beginPath(); context.moveTo(20, 40); context.quadraticCurveTo(30, 20, 40, 40); context.fill();
      context.beginPath(); context.arc(60, 30, 10, 0, Math.PI, true); context.fill();
      const made = new Path2D(); made.addPath(new Path2D("M70 0 h8 v8 h-8 z"), { e: 2 }); context.fill(made);"""
    found = draws(pool, script)
    assert [(draw["shape"], *box_of(draw)) for draw in found] == [
        ("circle", 20, 10, 20, 20),
        ("circle", 60, 10, 20, 20),
        ("rect", 110, 10, 8, 12),
        ("lines", 10, 40, 20, 20),
        ("curve", 50, 60, 40, 20),
        ("curve", 110, 40, 40, 20),
        ("curve", 154, 0, 16, 16),
    ]
    assert the(found, outline=True)["points"] == [[10, 40], [30, 60]]


@pytest.mark.parametrize(
    ("make", "shown"),
    [
        ("buffer(100, 100)", "back"),
        ("new OffscreenCanvas(100, 100)", "back"),
        ("new OffscreenCanvas(100, 100)", "back.transferToImageBitmap()"),
        ("buffer(100, 100)", "await createImageBitmap(back)"),
    ],
)
def test_draws_are_followed_through_a_buffer_and_cut_to_its_crop(pool, make, shown):
    script = f"""const back = {make}, pen = back.getContext("2d");
      pen.drawImage(sheet, 0, 0); pen.drawImage(red, 20, 20); pen.drawImage(red, 70, 70);
      context.translate(150, 5); context.rotate(Math.PI / 2);
      context.drawImage({shown}, 16, 0, 40, 40, 0, 0, 80, 80);"""
    session = look(pool, drawing(script, "canvas { width: 300px; padding: 7px; margin: 20px }"))
    assert_boxed(session, {"red.png": RED, "sheet.png": GREEN})
    assert the(session.timestep.raw.value["draws"], crop=[16, 0, 16, 16], angle=90)
    assert_same_unpainted(pool, session)


def test_a_canvas_that_handed_over_its_control_is_still_seen(pool):
    script = """const shown = document.body.appendChild(buffer(50, 50));
      shown.transferControlToOffscreen().getContext("2d").drawImage(red, 3, 4);"""
    assert box_of(the(draws(pool, script), image="red.png")) == [3, 4, 20, 10]


def test_a_second_canvas_is_placed_by_the_page_and_a_hidden_one_is_not_seen(pool):
    script = """context.drawImage(sheet, 0, 0);
      for (const hidden of [true, false])
        Object.assign(document.body.appendChild(buffer(50, 50)), { hidden }).getContext("2d").drawImage(red, 3, 4);"""
    assert_boxed(look(pool, drawing(script)), {"red.png": RED})


def test_image_names_do_not_depend_on_the_order_of_drawing(pool):
    inline = base64.b64encode(png(4, 4, BLUE)).decode()
    script = f"""const blob = await (await fetch("sheet.png")).blob();
      const sources = ["data:image/png;base64,{inline}", URL.createObjectURL(blob), "other/red.png"];
      const images = [red, ...sources.map((src) => Object.assign(new Image(), {{ src }}))];
      await Promise.all(images.map((image) => image.decode()));
      images.push(await createImageBitmap(blob));
      const order = [0, 1, 2, 3, 4].sort(() => Math.random() - 0.5);
      for (const index of order) context.drawImage(images[index], 35 * index, 0);"""
    first, second = (draws(pool, script, seed, files={"other/red.png": png(4, 4, RED)}) for seed in (1, 2))
    assert first != second
    assert sorted(first, key=box_of) == sorted(second, key=box_of)
    names = [draw["image"] for draw in sorted(first, key=box_of)]
    assert names.pop(1).startswith("data-")
    assert names == ["red.png", "sheet.png", "other/red.png", "sheet.png"]


def test_a_canvas_that_is_drawn_onto_itself_stays_within_the_limit(pool):
    script = "context.fillRect(0, 0, 5, 5); for (let i = 0; i < 16; i++) context.drawImage(main, 1, 1);"
    assert len(draws(pool, script)) == 2000


BOARD = """<style>
  #board { position: relative; width: 200px; height: 100px; overflow: hidden; margin: 20px }
  #board > * { position: absolute; width: 20px; height: 10px }
  .hero { left: 30px; top: 30px; background: url(red.png); rotate: 0deg; transform: rotate(90deg) scale(2) }
  .rock { top: 70px; background: #0f0; animation: slide 1s linear }
  @keyframes slide { from { left: 0 } to { left: 120px } }
</style>
<div id="board">
  <div class="hero big"></div><div class="rock"></div><div class="clipped" style="left: 250px"></div>
  <div style="opacity: 0"><b>faded</b></div><i style="visibility: hidden">hidden</i>
</div>
<p>Score:
   7</p><input type="password" value="secret">"""


def test_dom_shows_the_boxes_classes_and_text_of_what_is_visible(pool):
    session = look(pool, page("dom", BOARD), decisions=2)
    assert_boxed(session, {"div.hero.big": RED, "div.rock": GREEN})
    board, hero, rock, score, field = session.timestep.raw.value["objects"]
    assert the([hero], classes=["hero", "big"], parent=board["id"], image="red.png", angle=90)
    assert (board["name"], rock["color"], score["text"], field.get("text")) == ("board", "#00ff00", "Score: 7", None)
    session.run(5)
    assert the(session.timestep.raw.value["objects"], id=rock["id"])["x"] == pytest.approx(rock["x"] + 12, abs=0.1)
    assert_same_unpainted(pool, session)


@pytest.mark.parametrize(
    ("perception", "inner", "label"),
    [("dom", BOARD, "div.hero"), ("canvas2d", CANVAS % "context.drawImage(red, 9, 9)", "red.png")],
    ids=["dom", "canvas2d"],
)
def test_boxes_allow_for_the_place_and_scale_of_an_iframe(pool, perception, inner, label):
    html = '<iframe src="inner.html" style="margin: 50px; scale: 1.2"></iframe>'
    assert_boxed(look(pool, page(perception, html, {"inner.html": inner}, frame="iframe")), {label: RED})


@pytest.mark.parametrize("kind", ["webgl", "webgl2"])
def test_pixels_reads_webgl_after_the_browser_has_shown_the_frame(pool, kind):
    html = f"""<canvas id="main" width="8" height="8"></canvas><script>
      const gl = main.getContext("{kind}");
      gl.enable(gl.SCISSOR_TEST); gl.scissor(0, 4, 4, 4); gl.clearColor(1, 0, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT);
    </script>"""
    session = look(pool, page("pixels", html, resolution=[2, 2]))
    session.screenshot()
    session.run(1)
    assert list(session.timestep.raw.data) == [255, 0, 0, 255] + [0] * 12
    assert boxes(session) == []


def test_a_boxed_screenshot_outlines_each_box(pool):
    session = look(pool, drawing("context.drawImage(red, 50, 50); context.fillText('é\\ud800\\n字', 5, 20)"))
    box = boxes(session)[0]
    picture = Image.open(io.BytesIO(boxed_screenshot(session)))
    assert picture.size == (400, 300)
    assert picture.getpixel((box.x, box.y + 5)) != RED == picture.getpixel((box.x + 5, box.y + 5))
