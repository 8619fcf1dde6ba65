"""Small games and policies for tests."""

from pathlib import Path

from ibgamer.formats import dump_yaml, parse_yaml
from ibgamer.library.registry import find_game
from ibgamer.policy import Policy, Rules

# A rock arrives every 20 to 50 frames, and a jump lasts 8. Each rock passed is a point.
HURDLES = """<!doctype html><script>
  const game = { score: 0, over: false, rock: 30, air: 0 };
  addEventListener("keydown", (event) => {
    if (event.code === "Space" && game.air <= -6) game.air = 8;
  });
  requestAnimationFrame(function frame() {
    game.air--;
    if (!game.over && --game.rock === 0) {
      game.over = game.air < 0;
      game.score += game.over ? 0 : 1;
      game.rock = 20 + Math.floor(Math.random() * 31);
    }
    requestAnimationFrame(frame);
  });
</script>"""

HURDLES_EXTRACTOR = "function extract(raw) { return { frames_to_rock: raw.rock }; }"


def hurdles_rules(lead):
    """A lead from 4 to 8 clears every rock."""
    return (
        f"params:\n  lead: {{value: {lead}, min: 0, max: 30}}\nrules:\n  - when: frames_to_rock <= lead\n    do: jump\n"
    )


def write_game(folder, html, files=None, **definition):
    """A game in `folder`. Keywords are keys of its game.yaml; by default it reads and scores nothing for a second."""
    folder = Path(folder)
    defaults = {
        "name": folder.name,
        "url": "index.html",
        "perception": {"read": "null"},
        "actions": {"wait": {}, "jump": {"press": ["Space"]}},
        "score": "0",
        "seconds": 1,
    }
    for name, content in {"index.html": html, "game.yaml": dump_yaml(defaults | definition), **(files or {})}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return find_game(folder)


def hurdles(folder="hurdles", **definition):
    keys = {"perception": {"read": "({rock: game.rock})"}, "score": "game.score", "over": "game.over", "seconds": 8}
    return write_game(folder, HURDLES, **keys | definition)


def policy(extractor=HURDLES_EXTRACTOR, rules="rules: []"):
    return Policy(extractor, parse_yaml(rules, Rules, "rules"))
