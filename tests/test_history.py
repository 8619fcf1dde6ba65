import itertools
import os
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import pytest

from ibgamer.errors import InputError
from ibgamer.formats import write_atomic
from ibgamer.library.history import History, Record, Scored, Version, read_policy
from ibgamer.policy import Policy, Rules

SCORED = Scored(mean=12.5, seeds="1000-1031", seconds=90, lag="45", game_files="1e10", browser="156.0", against=3)
RECORD = Record(parent=1, author="search", why="Früher: jump\nsooner", created=date(2025, 1, 2), scored=SCORED)


def policy(extractor="// one\n", lead=1):
    rules = [{"when": "x < lead", "choose": {"no": "1", "jump": "x"}, "at": ["x", "0.5"], "why": "a: b"}]
    return Policy(extractor, Rules(tick=33, params={"lead": {"value": lead, "min": 0, "max": 99}}, rules=rules))


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


@pytest.fixture
def shipped(tmp_path):
    root = tmp_path / "shipped"
    for text in ("// one\n", "// two\n"):
        History("dino", root, root).save(policy(text), RECORD, activate=True)
    write_atomic(root / "models/dino/v2.onnx", b"\x08\r\n")
    (root / "rules/dino/active.yaml").unlink()
    return root


def test_a_saved_version_reads_back_whole(home):
    saved = policy("// é\r\n", lead=1e-7)
    History("dino", home, None).save(saved, RECORD, activate=True)
    assert History("dino", home, None).version() == Version(1, saved, RECORD)


def test_the_first_change_copies_the_history_home_and_later_releases_do_not_reach_it(home, shipped):
    history, before = History("dino", home, shipped), contents(shipped)
    assert (history.root, history.active(), home.exists()) == (shipped, 2, False)
    history.use(1)
    assert contents(shipped) == before
    assert (home / "models/dino/v2.onnx").read_bytes() == b"\x08\r\n"
    History("dino", shipped, None).save(policy("// release\n"), RECORD, activate=True)
    assert (history.root, history.numbers(), history.version().policy) == (home, [1, 2], policy())


def test_an_unchanged_extractor_is_referred_to(home, shipped):
    version = History("dino", home, shipped).save(policy(lead=5), RECORD, activate=True)
    assert version == Version(3, policy(lead=5), RECORD)
    assert "\nextractor: 1\n" in (home / "rules/dino/v3.yaml").read_text()
    assert not (home / "extractors/dino/v3.js").exists()


def test_a_version_that_was_not_activated_is_not_active(home, shipped):
    for game, active in (("dino", 2), ("new", None)):
        History(game, home, shipped).save(policy(), RECORD, activate=False)
        assert History(game, home, shipped).active() == active


def test_a_missing_version_names_those_that_exist_and_use_mends_the_mark(home, shipped):
    history = History("dino", home, shipped)
    with pytest.raises(InputError, match=r"dino has no version 9\. Its versions are: 1, 2"):
        history.use(9)
    assert not home.exists()
    history.use(2)
    (home / "rules/dino/v2.yaml").unlink()
    with pytest.raises(InputError, match="names version 2, which is gone"):
        history.version()
    history.use(1)
    assert history.active() == 1


def test_files_that_belong_to_no_version_are_not_lost(home, shipped):
    drafts = ["extractors/dino/v1.js", "extractors/dino/v3.js", "rules/dino/notes.txt"]
    for name in drafts:
        write_atomic(home / name, name)
    history = History("dino", home, shipped)
    history.save(policy("// three\n"), RECORD, activate=True)
    assert [history.version(n).policy.extractor for n in (1, 3)] == ["// one\n", "// three\n"]
    assert {name.encode() for name in drafts} <= set(contents(home).values())


def test_an_id_cannot_leave_the_library(home):
    with pytest.raises(InputError, match="cannot be a game's id"):
        History("../dino", home, None)


def test_saves_at_the_same_time_each_get_a_number(home, shipped):
    def save(n):
        return History("dino", home, shipped).save(policy(f"// {n}"), RECORD, activate=True).number

    with ThreadPoolExecutor(4) as pool:
        numbers = list(pool.map(save, range(4)))
    assert sorted(numbers) == [3, 4, 5, 6]
    assert [History("dino", home, None).version(n).policy for n in numbers] == [policy(f"// {n}") for n in range(4)]


def save_but_die(history, at_rename):
    """Saves in a process that ends, with no clean-up, just before its nth rename. True if it got that far."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, 9)
        return status == 9
    try:
        count, rename = itertools.count(), os.replace
        Path.rename = Path.replace = lambda *paths: os._exit(9) if next(count) == at_rename else rename(*paths)
        history.save(policy("// three\n"), RECORD, activate=False)
        os._exit(0)
    finally:
        os._exit(1)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_crash_at_any_step_leaves_a_whole_history(tmp_path, shipped):
    for step in itertools.count():
        history = History("dino", tmp_path / f"home{step}", shipped)
        died = save_but_die(history, step)
        texts = [history.version(n).policy.extractor for n in history.numbers()]
        assert (texts, history.active()) == (["// one\n", "// two\n", "// three\n"][: 2 if died else 3], 2)
        assert history.save(policy("// next\n"), RECORD, activate=True).policy == policy("// next\n")
        assert (history.root / "models/dino/v2.onnx").exists()
        if not died:
            break
    assert step >= 8


def test_read_policy_takes_the_missing_half_from_the_base(shipped):
    base, extractor, rules = policy("// base", 7), shipped / "extractors/dino/v2.js", shipped / "rules/dino/v2.yaml"
    assert read_policy(extractor, None, base) == policy("// two\n", 7)
    assert read_policy(None, rules, base) == policy("// base")
    assert read_policy(extractor, rules, None) == policy("// two\n")
    with pytest.raises(InputError, match="Give --extractor FILE too"):
        read_policy(None, rules, None)
    with pytest.raises(InputError, match="nothing to submit"):
        read_policy(None, None, base)


def test_submitted_rules_that_name_an_extractor_get_that_one(shipped):
    Path("mine.yaml").write_text("extractor: 1\nrules: []")
    found = read_policy(None, Path("mine.yaml"), policy("// base"), History("dino", shipped, None))
    assert found.extractor == "// one\n"
