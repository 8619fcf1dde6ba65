"""What a brief says of games that mislead a simple probe."""

import re

from support.games import write_game
from support.perceiving import BLUE, GREEN, png

from ibgamer.briefing import gather, write_brief
from ibgamer.runtime import make_plan

CANVAS = """<!doctype html><body style="margin:0"><canvas width="240" height="160"></canvas><script>
  const pen = document.querySelector("canvas").getContext("2d"), down = {};
  onkeydown = ({ code }) => (down[code] = true);
  onkeyup = ({ code }) => (down[code] = false);
  let time = 0, over = false;
  requestAnimationFrame(function frame() {
    pen.clearRect(0, 0, 240, 160);
    step(time++);
    requestAnimationFrame(frame);
  });
  const box = (color, ...place) => ((pen.fillStyle = color), pen.fillRect(...place));
  function polygon(x, y, corners, angle) {
    pen.beginPath();
    for (let at = 0; at < corners; at++) {
      const turn = angle + (2 * Math.PI * at) / corners;
      pen.lineTo(x + 10 * Math.cos(turn), y + 10 * Math.sin(turn));
    }
    pen.stroke();
  }
"""
# Nothing answers during "Get ready", and the ground is cropped anew in each frame.
FLAPPER = """const ground = Object.assign(new Image(), { src: "ground.png" });
  let y = 60, speed = 0;
  function step(time) {
    if (time > 200) y = Math.max(0, y + (speed = down.Space ? -2 : speed + 0.1));
    over = y > 140;
    pen.drawImage(ground, time % 600, 0, 240, 12, 0, 148, 240, 12);
    box("#f00", 40, y, 10, 10);
  }"""
# The ship, the rocks and the shots are all thin black lines.
SHIP = """let angle = 0, shots = [];
  function step(time) {
    angle += 0.05 * (!!down.ArrowRight - !!down.ArrowLeft);
    polygon(120, 80, 3, angle);
    for (const y of [15, 40, 140]) polygon((time + 3 * y) % 240, y, 7, 0);
  }"""
PADDLE = """let x = 120;
  pen.canvas.onmousemove = (event) => (x = event.offsetX);
  const step = () => box("#f00", x - 10, 140, 20, 8);
"""
BOARD = """const cells = Array(20).fill(0);
  onmousedown = ({ x, y }) => (cells[Math.floor(y / 40) * 5 + Math.floor(x / 48)] ^= 1);
  const step = () =>
    cells.forEach((on, at) => box(on ? "#0f0" : "#00f", (at % 5) * 48, Math.floor(at / 5) * 40, 44, 36));
"""


def brief_of(pool, script, files=None, viewport=(240, 160), **actions):
    keys = {"perception": "canvas2d", "viewport": list(viewport), "over": "over", "seconds": 8}
    game = write_game("game", f"{CANVAS}{script}</script>", files, actions={"wait": {}, **actions}, **keys)
    return write_brief(gather(pool, make_plan(game, "random"), [1_000_000])).prompt.text


def test_a_flap_is_tried_in_play_and_the_crops_of_the_ground_are_one_line(pool):
    text = brief_of(pool, FLAPPER, {"ground.png": png(840, 12, BLUE, GREEN)}, flap={"hold": ["Space"]})
    assert re.search(r"flap at every decision:\n  against idle, the player gets up to: [\d.]+ higher", text)
    assert "no difference" not in text
    assert len(re.findall(r"^\d+\. ground.png", text, re.M)) == 1
    assert 'player: ["rect #f00"]' in text  # In the learner's draft.


def test_it_says_which_way_a_ship_turns_and_tells_it_from_the_rocks(pool):
    text = brief_of(pool, SHIP, left={"hold": ["ArrowLeft"]}, right={"hold": ["ArrowRight"]})
    for action, way in (("left", "anticlockwise"), ("right", "clockwise")):
        assert re.search(rf"{action} at every decision:\n.* degrees {way}", text)
    assert re.search(r"^1\. open-lines3 .* the player .*\n2\. open-lines7 ", text, re.M)


def test_on_a_board_it_names_the_cell_that_changed_and_no_player(pool):
    text = brief_of(pool, BOARD, tap={"click": [0.5, 0.5], "aim": True})
    assert "No object was found that the actions move." in text
    assert "A board of 5 columns and 4 rows. Its first cell's centre is at 22, 18, and cells are 48, 40 apart." in text
    assert re.search(r"only with it: rect #(0f0|00f) ~32 at 70, 138\n", text)


def test_the_pointer_is_tried_on_the_canvas_where_that_is_a_small_part_of_the_page(pool):
    text = brief_of(pool, PADDLE, viewport=(960, 640), point={"move": [0.5, 0.5], "aim": True})
    assert "point at [0.062, 0.188] once" in text
    assert "It follows the pointer." in text
