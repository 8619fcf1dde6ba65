"""A small game that the learner learns in seconds."""

from support.games import write_game

# Green squares pay and red ones end the game. The rest is scenery, and is drawn first to catch the eye.
RAIN = """<canvas width="200" height="200"></canvas><script>
  const pen = document.querySelector("canvas").getContext("2d");
  const held = {};
  const game = (window.game = { x: 90, score: 0, over: false, things: [] });
  onkeydown = onkeyup = (event) => (held[event.key] = event.type === "keydown");
  const draw = (color, x, y, size) => ((pen.fillStyle = color), pen.fillRect(x, y, size, size));
  let frames = 0;
  requestAnimationFrame(function frame() {
    game.x = Math.max(0, Math.min(180, game.x + 5 * (Boolean(held.ArrowRight) - Boolean(held.ArrowLeft))));
    if (frames++ % 10 === 0) game.things.push({ x: Math.random() * 184, y: -16, pays: frames % 20 === 1 });
    game.things = game.things.filter((it) => {
      it.y += 6;
      if (it.x > game.x + 20 || it.x + 16 < game.x || it.y + 16 < 170 || it.y > 190) return it.y < 200;
      it.pays ? game.score++ : (game.over = true);
    });
    draw("#000000", 0, 0, 200);
    draw("#555555", frames % 200, 160, 40);
    for (const it of game.things) draw(it.pays ? "#00ff00" : "#ff0000", it.x, it.y, 16);
    draw("#ffffff", game.x, 170, 20);
    requestAnimationFrame(frame);
  });
</script>"""
ACTIONS = {"wait": {}, "left": {"hold": ["ArrowLeft"]}, "right": {"hold": ["ArrowRight"]}}


def rain(name, html=RAIN):
    definition = {"perception": "canvas2d", "actions": ACTIONS, "score": "game.score", "over": "game.over"}
    return write_game(name, html, seconds=5, **definition)
