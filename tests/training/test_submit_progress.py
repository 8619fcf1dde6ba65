import json
import re
from pathlib import Path

from support.games import hurdles, hurdles_rules, policy

from ibgamer.library.history import Record, read_policy
from ibgamer.training.standing import Standing


def test_a_stopped_submit_has_shown_its_evidence_and_leaves_it(cli, monkeypatch):
    game = hurdles(seconds=0.6)
    game.history.save(policy(), Record(), activate=True)
    Path("rules.yaml").write_text(hurdles_rules(6))
    shown = []

    def stop_after_three_pairs(_, label):
        shown.append(label)
        if "of 3 pairs" in label:
            raise KeyboardInterrupt

    monkeypatch.setattr("ibgamer.training.evaluator.Evaluator.adjust_episodes", lambda *_: None)
    monkeypatch.setattr("ibgamer.cli.output.ProgressBar.update", stop_after_three_pairs)
    ran = cli("submit", "hurdles", "--rules", "rules.yaml", "--no-tune", "--workers", 1, "--json")

    assert re.search(r"mean 1 on 3 seeds, v1 0 on 8 seeds; 3 better and 0 worse .* \d+ s to the next look", shown[-1])
    found = [ran.json[key] for key in ("interrupted", "kept", "pairs", "mean", "parent_mean")]
    assert (ran.status, found, game.history.numbers()) == (130, [True, False, 3, 1, 0], [1])
    folder = Path(ran.json["folder"])
    assert json.loads((folder / "measured.json").read_text())["pairs"] == [[1, 0]] * 3
    assert read_policy(folder / "extractor.js", folder / "rules.yaml", None) == policy(rules=hurdles_rules(6))


def test_the_time_left_follows_from_the_pace_so_far(monkeypatch):
    monkeypatch.setattr("ibgamer.training.standing.time.monotonic", lambda: 20)
    standing = Standing("v1", {1: 5, 2: 7}, dict.fromkeys(range(1, 9), 4), planned=8, began=0)
    assert standing.time_left() == "about 12 s to the next look, and 8 min if it takes all 128 pairs"
    assert standing.describe() == "mean 6 on 2 seeds, v1 4 on 8 seeds; 2 better and 0 worse of 2 pairs, t = 2.0"
