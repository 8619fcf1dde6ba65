"""Files reach a page as a static host serves them, wherever they come from."""

import gzip
from pathlib import Path

import brotli
import pytest
from support.games import write_game
from support.sites import Commands, last_raw, serving

from ibgamer.browser import hosting
from ibgamer.browser.options import Mirror
from ibgamer.browser.response import TOO_LARGE, Response
from ibgamer.browser.snapshot import Snapshot

WASM = b"\0asm\1\0\0\0"
PACKED = gzip.compress(b"level")
PAGE = """<p>← é</p><script>const seen = { text: document.querySelector("p").textContent };</script>
<script src="a.js.gz"></script><script src="b.js.br"></script><script type="module" src="c.mjs"></script>
<iframe src="declared.html"></iframe>
<script>
  const get = async (name, read, init) => (seen[name] = await read(await fetch(name, init)));
  onload = () => (seen.declared = frames[0].document.body.textContent);
  for (const name of ["a.wasm", "a.wasm.gz", "a.wasm.br"])
    get(name, (reply) => WebAssembly.compileStreaming(reply).then(() => "compiled"));
  for (const name of ["a.data.gz", "a.data.br"]) get(name, (reply) => reply.text());
  for (const name of ["a.data.unityweb", "a.json.gz"]) get(name, async (reply) => (await reply.blob()).size);
  get("part.txt", async (reply) => [reply.status, await reply.text()], { headers: { Range: "bytes=2-4" } });
  get("head.txt", async (reply) => [reply.headers.get("Content-Length"), await reply.text()], { method: "HEAD" });
</script>"""
FILES = {
    "index.html": PAGE.encode(),
    "declared.html": "<meta charset=windows-1252>é".encode(),
    "a.js.gz": gzip.compress("seen.gzip = 'é'".encode()),
    "b.js.br": brotli.compress("seen.brotli = 'é'".encode()),
    "c.mjs": b"seen.module = true",
    "a.wasm": WASM,
    "a.wasm.gz": gzip.compress(WASM),
    "a.wasm.br": brotli.compress(WASM),
    "a.data.br": brotli.compress(b"level"),
    **dict.fromkeys(["a.data.gz", "a.data.unityweb", "a.json.gz"], PACKED),
    **dict.fromkeys(["part.txt", "head.txt"], b"0123456789"),
}
SEEN = {
    "text": "← é",
    "declared": "Ã©",
    "gzip": "é",
    "brotli": "é",
    "module": True,
    **dict.fromkeys(["a.wasm", "a.wasm.gz", "a.wasm.br"], "compiled"),
    **dict.fromkeys(["a.data.gz", "a.data.br"], "level"),
    **dict.fromkeys(["a.data.unityweb", "a.json.gz"], len(PACKED)),
    "part.txt": [206, "234"],
    "head.txt": ["10", ""],
}
READ = {"perception": {"read": "seen"}, "seconds": 0.2}


def plain_headers(name):
    return {"Content-Type": "text/html" if name.endswith(".html") else "application/octet-stream"}


def test_from_a_folder_and_a_mirror(pool):
    assert last_raw(pool, write_game("near", "", FILES, **READ)) == SEEN
    far = write_game("far", "", url="https://game.test/", **READ)
    assert Commands(pool).seen(far, offline=True, mirrors=(Mirror("https://game.test/", Path("near")),)) == SEEN


@pytest.mark.parametrize("states_encoding", [False, True])
def test_from_a_server(pool, states_encoding):
    def answer(request):
        name = request.path[1:]
        encoding = {".gz": "gzip", ".br": "br"}.get(name[-3:]) if states_encoding and "json" not in name else None
        request.reply(200, FILES[name], plain_headers(name) | ({"Content-Encoding": encoding} if encoding else {}))

    with serving() as server:
        server.files = {f"/{name}": answer for name in FILES}
        assert last_raw(pool, write_game("served", "", url=f"{server.url}/index.html", **READ)) == SEEN


def test_from_a_snapshot(pool):
    files = {f"https://game.test/{name}": Response(200, plain_headers(name), body) for name, body in FILES.items()}
    Snapshot("https://game.test/index.html", False).store(files, None, True)
    game = write_game("far", "", url="https://game.test/index.html", **READ)
    assert Commands(pool).seen(game, offline=True) == SEEN


@pytest.mark.parametrize(
    ("stated", "body"),
    [("text/html", b"\xe9t\xe9"), ("text/html; charset=gbk", b"a"), ("text/css", b'@charset "gbk";')],
)
def test_text_in_another_encoding_is_not_called_utf8(stated, body):
    response = Response(200, {"Content-Type": stated}, body)
    assert hosting.hosted("/a", response, False) == response


def test_a_page_that_decompresses_its_own_build_gets_it_compressed(pool):
    page = """<script>var seen; fetch("a.data.gz").then((reply) => reply.blob())
      .then((blob) => new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).text())
      .then((text) => (seen = text));</script>"""
    game = write_game("own", page, {"a.data.gz": PACKED}, start=[{"until": "seen"}], **READ)
    assert last_raw(pool, game) == "level"
    marked = Response(200, body=b"\x1f\x8b UnityWeb Compressed Content (gzip)")
    assert hosting.needs_decompressing("/a.data.gz", marked, "Fetch", [page.encode()])


@pytest.mark.parametrize(("suffix", "compress"), [("gz", gzip.compress), ("br", brotli.compress)])
def test_a_build_is_decompressed_only_up_to_the_limit_and_a_damaged_one_not_at_all(monkeypatch, suffix, compress):
    monkeypatch.setattr(hosting, "_MAX_BYTES", 1000)

    def served(body):
        return hosting.hosted(f"/a.data.{suffix}", Response(200, body=body), True)

    assert served(compress(bytes(1000))).body == bytes(1000)
    assert served(compress(bytes(1001))) is served(compress(bytes(1_000_000))) is TOO_LARGE
    assert served(cut := compress(bytes(range(256)))[:-9]).body == cut


@pytest.mark.parametrize(
    ("asked", "status", "body"),
    [("bytes=8-", 206, b"89"), ("bytes=-3", 206, b"789"), ("bytes=9-99", 206, b"9"), ("bytes=10-", 416, b"")],
)
def test_a_range_is_cut_to_the_file(asked, status, body):
    part = hosting.in_range(Response(200, body=b"0123456789"), asked)
    assert (part.status, part.body) == (status, body)
