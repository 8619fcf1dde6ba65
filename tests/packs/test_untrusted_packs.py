import io
import stat
import zipfile
from pathlib import Path

import pytest
from support.packs import contents, pack_files, relisted, tiny_model, trained, zipped

from ibgamer.library.origin import origin_of
from ibgamer.library.registry import find_game
from ibgamer.packs.checks import page_problem

GAME = "games/hurdles/game.yaml"


@pytest.fixture
def files(move_to):
    """A sound pack. The home is then an empty one."""
    game = trained([6], start=[{"until": "game.ready //\n|| true"}])
    game.file.with_name("milestones.yaml").write_text("milestones:\n  a rock: game.score > 0\n")
    made = pack_files(game)
    move_to("other")
    return made


@pytest.fixture
def refusal(cli, tmp_path):
    def run(path, *flags):
        before = contents(tmp_path)
        ran = cli("library", "import", path, "--yes", *flags)
        assert (ran.status, contents(tmp_path)) == (2, before)
        assert len(ran.err.splitlines()) <= 2
        return ran.err

    return run


@pytest.mark.parametrize(("answer", "status"), [("y\n", 0), ("n\n", 1), ("", 2)])
def test_the_page_and_every_expression_are_shown_before_the_question(cli, files, monkeypatch, tmp_path, answer, status):
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    ran = cli("library", "import", zipped(files))
    shown = ran.err.partition("Install from")[0]
    for line in ("page: index.html", "perception.read: ({rock", r"until: game.ready //\n|| true", "over: game.over"):
        assert line in shown
    assert "milestones.a rock: game.score > 0" in shown
    assert (ran.status, bool(contents(tmp_path / "other"))) == (status, status == 0)


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("../outside.js", "leaves the pack"),
        ("games/hurdles/../../../outside.js", "leaves the pack"),
        ("games/hurdles/..\\..\\outside.js", "leaves the pack"),
        ("C:/outside.js", "leaves the pack"),
        ("settings.yaml", "cannot hold"),
        ("games/hurdles/.env", "cannot hold"),
        ("games/hurdles/Origin.yaml", "cannot hold"),
        ("games/hurdles/nul.js", "cannot hold"),
        ("models/hurdles/v1.pkl", "cannot hold"),
        ("games/hurdles/INDEX.html", "twice"),
        ("games/hurdles/index.html/more.js", "also a file"),
        ("games/unlisted/game.yaml", "do not match"),
    ],
)
def test_a_path_that_no_pack_needs_is_refused_even_with_trust(files, refusal, path, message):
    assert message in refusal(zipped(relisted(files | {path: b"x"})), "--trust")


def test_links_are_refused(files, refusal):
    with zipfile.ZipFile(zipped(files), "a") as archive:
        link = zipfile.ZipInfo("games/hurdles/link.js")
        link.external_attr = stat.S_IFLNK << 16
        archive.writestr(link, "../../../beside.txt")
        archive.extractall("folder")
    assert "is a link" in refusal("pack.zip", "--trust")
    Path("folder/games/hurdles/up").symlink_to(Path.cwd() / "pack.zip")
    assert "is a link" in refusal("folder", "--trust")


def test_hashes_formats_and_sizes_are_checked(files, refusal):
    assert "does not match its size and hash" in refusal(zipped(files | {GAME: files[GAME].upper()}))
    assert "lacks games/hurdles/game.yaml" in refusal(zipped({k: v for k, v in files.items() if k != GAME}))
    assert "over 32 MB" in refusal(zipped(files | {GAME: bytes(33 << 20)}))
    for path in ("pack.yaml", GAME, "rules/hurdles/v1.yaml"):
        newer = files | {path: files[path].replace(b"format: 1", b"format: 2")}
        assert f"{path} has format 2" in refusal(zipped(newer if path == "pack.yaml" else relisted(newer)))


def test_what_is_no_pack_is_named_as_such(refusal):
    Path("notes.zip").write_text("Hello")
    assert "not a zip file" in refusal("notes.zip")
    assert "does not exist" in refusal("nothing.zip")
    assert "holds no packs" in refusal(".")


def test_a_pack_that_windows_unzipped_edited_and_zipped_again_installs(cli, files):
    saved = {f"top/{path}": b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") for path, data in files.items()}
    assert cli("library", "import", zipped(saved), "--yes").status == 0
    assert find_game("hurdles").file.read_bytes() == files[GAME]


@pytest.mark.parametrize(
    ("model", "message"),
    [(tiny_model("0", external=True), "external data"), (b"\x80\x04text", "not an ONNX"), (tiny_model("0"), "none of")],
    ids=["external", "garbage", "foreign"],
)
def test_a_bad_model_is_refused_even_with_trust(files, refusal, model, message):
    assert message in refusal(zipped(relisted(files | {"models/hurdles/v1.onnx": model})), "--trust")


def test_engine_files_and_private_pages_need_trust_which_a_pull_never_has(cli, files, hub, refusal, tmp_path):
    engine = relisted(files | {"engines/mine.yaml": b"kind: llm\n"})
    local = relisted(files | {GAME: files[GAME].replace(b"index.html", hub.url.encode())})
    for pack, message in ((engine, "could send a key"), (local, "loopback or private")):
        hub.add("ada/packs", pack)
        assert message in cli("library", "pull", "ada/packs", "--all", "--yes").err
        assert message in refusal(zipped(pack))
        assert cli("library", "import", "pack.zip", "--yes", "--trust").status == 0
    assert (tmp_path / "other/engines/mine.yaml").exists()
    assert not origin_of(find_game("hurdles")).confined


@pytest.mark.parametrize(
    "url",
    [
        *("http://localhost:8000/", "http://LOCALHOST./", "http://a.localhost/", "http://%6cocalhost/"),
        *("http://127.1/", "http://0x7f000001/", "http://2130706433/", "http://0.0.0.0/", "http://[::1]/"),
        *("http://[::ffff:127.0.0.1]/", "http://127.0.0.1\\@example.org/", "http://10.0.0.1/", "http://192.168.1.1/"),
        *("http://169.254.1.1/", "http://intranet/", "http://printer.local/", "file:///index.html", "/index.html"),
        *("../index.html", "%2e%2e/index.html", "~/index.html", "C:\\index.html", "//a/index.html", "absent.html"),
    ],
)
def test_the_text_of_a_private_address_is_recognised_in_any_spelling(url):
    assert page_problem(url, {"index.html"})


@pytest.mark.parametrize("url", ["https://example.org/a", "index.html?level=2", ".", "./index.html", "a%20b/"])
def test_public_and_packed_pages_pass(url):
    assert page_problem(url, {"index.html", "a b/index.html"}) is None
