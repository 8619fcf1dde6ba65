import shlex
import shutil
import sys
from pathlib import Path

from support.games import hurdles


def mendable(ran):
    return [(check["part"], check["text"]) for check in ran.json["checks"] if not check["ok"]]


def test_a_sound_setup_passes_and_its_coder_is_not_called(cli, monkeypatch, home):
    Path("coder.py").write_text("open('called', 'w')")
    monkeypatch.setenv("IBGAMER_CODER", f"command:{shlex.quote(sys.executable)} coder.py")
    ran = cli("doctor")
    assert ran.status == 0
    assert "played dino twice" in ran.out
    assert not Path("called").exists()
    assert not home.exists()


def test_each_broken_part_is_named_with_its_remedy(cli, monkeypatch, home):
    monkeypatch.setenv("IBGAMER_BROWSER", sys.executable)
    monkeypatch.setenv("IBGAMER_CODER", "command:no-such-coder")
    hurdles(home / "games/lost").file.with_name("index.html").unlink()
    (home / "rules/dino").mkdir(parents=True)
    (home / "rules/dino/v1.yaml").write_text("rules: [")
    ran = cli("doctor", "--json")
    parts, texts = zip(*mendable(ran), strict=True)
    assert (ran.status, parts) == (1, ("browser", "coder", "library", "library"))
    remedies = ("IBGAMER_BROWSER", "ibgamer config", "v1.yaml", "no page at")
    assert all(remedy in text for text, remedy in zip(texts, remedies, strict=True))


def test_a_home_that_is_a_file_cannot_be_written(cli, monkeypatch, home):
    monkeypatch.setenv("IBGAMER_BROWSER", "no-such-browser")
    home.write_text("")
    assert "Set IBGAMER_HOME" in dict(mendable(cli("doctor", "--json")))["library"]


def test_a_home_on_a_full_disk_needs_mending(cli, monkeypatch):
    monkeypatch.setenv("IBGAMER_BROWSER", "no-such-browser")
    usage = shutil.disk_usage(".")._replace(free=300_000)
    monkeypatch.setattr("shutil.disk_usage", lambda _: usage)
    assert "0.3 MB free" in dict(mendable(cli("doctor", "--json")))["library"]
