import json

import pytest
from support.games import write_game

from ibgamer.runtime import Job, check, make_plan

PAGE = """<!doctype html><meta charset="utf-8">
<p>High score: 900</p><p>Score: <b>1,204</b></p><p>Niveau réussi</p><p>12 coins</p><p>Depth: -2.5 m</p>
<p class="box">8<i>+4</i></p><p hidden>You win</p><p style="opacity: 0">You lose</p>
<canvas width="200" height="100" style="position: fixed; left: 400px; top: 250px"></canvas>
<script>
  const pen = document.querySelector("canvas").getContext("2d");
  pen.fillText("77", 0, 55);
  pen.fillText("Fuel 30", 100, 20);
  setTimeout(() => pen.clearRect(0, 0, 200, 100), 100);
</script>"""
READINGS = {
    'number("score")': 1204,
    'number("High Score:")': 900,
    'number("coins")': 12,
    'number("Depth")': -2.5,
    'number("Fuel")': 30,
    'number("nowhere")': 0,
    'number({in: ".box"})': 8,
    "number({near: [0.5, 0.5]})": 77,
    'shows("NIVEAU REUSSI")': True,
    'shows("You win")': False,
    'shows("You lose")': False,
}


def test_text_is_read_from_the_document_and_the_canvas_and_a_number_outlasts_its_text(pool):
    fields = ", ".join(f"{json.dumps(call)}: ibgamer.{call}" for call in READINGS)
    game = write_game("text", PAGE, perception={"read": f"({{{fields}}})"})
    session = pool.session(Job(make_plan(game, "random"), 1), raws=True)
    assert session.timestep.raw.value == READINGS
    assert session.run(20).raw.value == READINGS


@pytest.mark.parametrize("perception", ["canvas2d", "dom"])
def test_reading_the_screen_leaves_the_raw_input_alone(pool, perception):
    scores = {"plain": "0", "reading": 'ibgamer.number("Fuel")'}
    games = [write_game(name, PAGE, perception=perception, score=score) for name, score in scores.items()]
    plain, reading = (pool.session(Job(make_plan(game, "random"), 1), raws=True).timestep for game in games)
    assert (reading.raw, reading.score) == (plain.raw, 30)


def test_check_gives_the_digest_of_play_though_it_reads_a_peak_on_every_frame(pool):
    html = "<p id=shown></p><script>let n = 0; setInterval(() => (shown.innerText = `Score ${++n % 7}`), 17)</script>"
    keys = {"perception": "dom", "score": 'ibgamer.peak(ibgamer.number("Score"))', "over": None, "tick": 100}
    plan = make_plan(write_game("blinking", html, start=[], **keys), "random", seconds=0.3)
    assert check(pool, plan, [1]).digests == (pool.episode(Job(plan, 1)).digest,)
