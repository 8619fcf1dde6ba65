"""What is skipped while nobody looks changes nothing that a page can read, nor a screenshot."""

import io
from pathlib import Path

import pytest
from PIL import Image
from support.perceiving import BLUE, RED, page

from ibgamer.runtime import Job, make_plan

WEBGL = Path(__file__).with_name("webgl.js").read_text()
COUNT_DRAWS = """{
  const { prototype } = WebGLRenderingContext, { drawArrays } = prototype;
  window.drawsMade = 0;
  prototype.drawArrays = function (...args) { drawsMade++; drawArrays.apply(this, args); };
}"""
SIZES = """<body style="margin: 0; height: 900px; background: blue">
<div id="corner" style="position: fixed; right: 0; bottom: 0; width: 50vw; height: 50vh; background: red"></div>
<script>
  const sizes = () => [
    ...[innerWidth, innerHeight, outerWidth, outerHeight, screenX, screenY, devicePixelRatio],
    ...[screen.width, screen.height, screen.availWidth, screen.availHeight, screen.orientation.type],
    ...[visualViewport.width, visualViewport.height, visualViewport.scale, matchMedia("(width: 400px)").matches],
    ...[corner.getBoundingClientRect().toJSON(), document.elementFromPoint(399, 299).id],
  ];
  const first = sizes();
  const inView = new Promise((resolve) => new IntersectionObserver(resolve).observe(corner));
  let resized = 0;
  for (const target of [window, visualViewport]) target.addEventListener("resize", () => resized++);
  scrollTo(0, 100);
</script>"""


def test_a_page_cannot_tell_how_much_of_it_is_drawn_and_a_screenshot_has_all(pool):
    job = Job(make_plan(page("dom", SIZES), "random"), 1)
    trusted = Job(make_plan(page("dom", SIZES, folder="trusted", input="trusted"), "random"), 1)
    whole = pool.session(trusted, fresh=True).evaluate("first")
    for fresh in (True, False):
        session = pool.session(job, fresh=fresh)
        assert session.evaluate("[first, sizes()]") == [whole, whole]
        assert session.evaluate("inView.then(([entry]) => entry.intersectionRatio)") == 1
        picture = Image.open(io.BytesIO(session.screenshot())).convert("RGB")
        assert picture.size == (400, 300)
        assert [picture.getpixel(at) for at in [(0, 0), (199, 149), (200, 150), (399, 299)]] == [BLUE, BLUE, RED, RED]
        assert session.evaluate("[sizes(), resized, scrollY]") == [whole, 0, 100]


def test_paths_of_the_same_svg_data_share_nothing(pool):
    html = """<canvas></canvas><script>
      const context = document.querySelector("canvas").getContext("2d");
      const [longer, plain] = [1, 2].map(() => new Path2D("M10 10 h20 v20 z"));
      longer.lineTo(100, 100);
      for (const path of [longer, plain, new Path2D("M10 10 h20 v20 z")]) context.stroke(path);
    </script>"""
    draws = pool.session(Job(make_plan(page("canvas2d", html), "random"), 1), raws=True).timestep.raw.whole["draws"]
    assert [round(draw["w"]) for draw in draws] == [90, 20, 20]


def play_webgl(pool, name, queued, script):
    """The digest, what the page read back, the screenshot, and how many draws reached the browser."""
    html = f"<canvas width=16 height=16></canvas><script>{WEBGL}</script><script>{script}</script>"
    game = page("pixels", html, folder=f"{name}-{queued}", tick=100, seconds=3)
    pool._cache(game).skip = "all" if queued else "none"
    session = pool.session(Job(make_plan(game, "random"), 1), preload=COUNT_DRAWS)
    session.run()
    return (session.result().digest, session.evaluate("readBack"), session.screenshot()), session.evaluate("drawsMade")


@pytest.mark.parametrize(("name", "most"), [("usualFrame", 0.3), ("randomFrame", 0.99), ("throwingFrame", 1)])
def test_webgl_draws_that_are_cleared_unseen_are_dropped_and_nothing_else_changes(pool, name, most):
    (queued, fewer), (direct, every) = (play_webgl(pool, name, each, f"play({name})") for each in (True, False))
    assert queued == direct
    assert len(set(direct[1])) > 1
    assert 0 < fewer <= most * every
