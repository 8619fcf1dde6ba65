import os
import re

from ibgamer import settings
from ibgamer.library import runs


def test_new_runs_are_named_by_their_kind_and_time():
    paths = {
        r"runs/snake/\d{8}-\d{6}-\w{4}": runs.new_training_folder("snake"),
        r"agent-runs/\d{8}-\d{6}-ale-pong-\w{8}": runs.new_agent_folder("ALE/Pong"),
        r"worlds/\d{8}-\d{6}-\w{4}\.jsonl": runs.new_world_log(),
    }
    for pattern, path in paths.items():
        assert re.fullmatch(pattern, path.relative_to(settings.home()).as_posix())


def test_runs_are_listed_newest_first_even_within_one_second():
    changed_at = {"20300101-120001-0000": 1, "20300101-120000-aaaa": 3, "20300101-120000-ffff": 2}
    for name, changed in changed_at.items():
        file = settings.home() / "runs/snake" / name / "run.json"
        file.parent.mkdir(parents=True)
        file.touch()
        os.utime(file, (changed, changed))
    assert [folder.name for folder in runs.training_folders("snake")] == list(changed_at)


def test_a_log_is_read_on_from_an_offset(tmp_path):
    log = tmp_path / "log.jsonl"
    runs.append_line(log, {"turn": 1})
    runs.append_line(log, {"turn": 2}, compact=True)
    assert list(runs.read_lines(log, len(b'{"turn": 1}\n'))) == [b'{"turn":2}\n']
