"""What games and policies do: the results of episodes, and the states and decisions that stored raw inputs give."""

import base64
import json
import lzma
import os
from pathlib import Path

import ibgamer

FRAME_MS = 1000 / 60

# Stands in for a game, and shows the stored raw input of each game time, counted from the first look.
STAND_IN = """<!doctype html><script src="raws.js"></script><script>
  let firstMs;
  function shown() {
    const nowMs = performance.now();
    firstMs ??= nowMs;
    const [, raw] = raws.findLast(([gameMs]) => gameMs < nowMs - firstMs + 1);
    if (typeof raw.data !== "string") return raw;
    const text = atob(raw.data);
    const data = new Uint8ClampedArray(text.length);
    for (let at = 0; at < text.length; at++) data[at] = text.charCodeAt(at);
    return { ...raw, data };
  }
</script>"""


def read_json(path):
    data = path.read_bytes()
    return json.loads(lzma.decompress(data) if path.suffix == ".xz" else data)


def results(game, conditions, fields):
    played = ibgamer.play(game, workers=1, **conditions)
    return [{field: getattr(episode, field) for field in fields} for episode in played.episodes]


def decisions(game, conditions):
    """The action that the rules take at each decision, as their replay has it."""
    ibgamer.play(game, workers=1, record="decisions.json", **conditions)
    replay = read_json(Path("decisions.json"))
    changes = {round(ms / FRAME_MS / replay["tick_frames"]): choice for ms, *choice in replay["inputs"]}
    choice = None
    return [choice := changes.get(index, choice) for index in range(replay["decisions"])]


def observations(game, conditions, choices):
    """What an engine is given while it makes these choices. It makes them since an extractor is told the actions."""
    seen = []

    def engine(observation):
        seen.append(observation)
        choice = choices[len(seen) - 1]
        return tuple(choice) if len(choice) > 1 else choice[0]

    ibgamer.play(game, engine, workers=1, **conditions)
    return seen


def storable(raw):
    return raw | {"data": base64.b64encode(raw["data"]).decode()} if isinstance(raw.get("data"), bytes) else raw


def play_back(game, run):
    """The states and decisions that a shipped version makes of the raw inputs of `run`, with its game absent."""
    # A game in the home takes the place of the shipped one of that id, and keeps its versions.
    folder = Path(os.environ["IBGAMER_HOME"], "games", game)
    folder.mkdir(parents=True, exist_ok=True)
    definition = {"name": game, "url": "index.html", "perception": {"read": "shown()"}, "score": "0"}
    definition |= {"actions": {name: {} for name in run["actions"]}, "tick": run["tick"]}
    (folder / "game.yaml").write_text(json.dumps(definition))
    (folder / "index.html").write_text(STAND_IN)
    (folder / "raws.js").write_text(f"const raws = JSON.parse({json.dumps(json.dumps(run['raws']))});")
    states = [seen.state for seen in observations(game, run["conditions"], run["decisions"])]
    return states, decisions(game, run["conditions"])


def gymnasium_steps(game):
    import gymnasium

    with gymnasium.make("ibgamer/game", game=game, version=1, workers=1) as env:
        _, info = env.reset(seed=7)
        steps = [env.step(int(index % 9 == 0)) for index in range(12)]
        return {
            "action_names": list(env.unwrapped.action_names),
            "observation_names": list(env.unwrapped.observation_names),
            "info": info,
            "steps": [[observation.tolist(), *rest] for observation, *rest, _ in steps],
        }
