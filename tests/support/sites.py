"""Web servers on loopback that stand in for a game's site."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from urllib.parse import urlsplit

from ibgamer.runtime import Job, Options, Pool, make_plan

# `get` notes the text of a file in `seen`, or its status, or "failed".
GET = """<script>const seen = {};
const get = (name, url, init) =>
  fetch(url, init)
    .then((reply) => (reply.ok ? reply.text() : reply.status), () => "failed")
    .then((text) => (seen[name] = text));
</script>"""


class Handler(BaseHTTPRequestHandler):
    """A file is text, or a function that answers by itself. Answers as a proxy too."""

    def answer(self):
        parts = urlsplit(self.path)
        self.server.heard.append(parts._replace(scheme="", netloc="").geturl())
        self.server.headers.append(self.headers)
        file = self.server.files.get(parts.path)
        if callable(file):
            return file(self)
        return self.reply(
            404 if file is None else 200, file or "", {"Content-Type": guess_type(parts.path)[0] or "text/html"}
        )

    do_GET = do_POST = do_PUT = do_OPTIONS = do_CONNECT = answer

    def reply(self, status, body="", headers=None):
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in (
            {"Content-Length": len(body), "Access-Control-Allow-Origin": "*"} | (headers or {})
        ).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.heard, server.headers = {}, [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def redirect(to):
    return lambda request: request.reply(302, headers={"Location": to})


class Commands:
    """Runs one command after another, each reading its game anew, in the browser of a pool that is already warm."""

    def __init__(self, warm):
        self.warm, self.notes = warm, []

    def pool(self, **options):
        self.notes = []
        pool = Pool(Options(**options, notify=self.notes.append))
        pool._browser = self.warm._browser
        return pool

    def seen(self, game, seed=1, **options):
        """The game's raw input, near the end of an episode."""
        with self.pool(**options) as pool:
            return last_raw(pool, game, seed)


def last_raw(pool, game, seed=1):
    plan = make_plan(game, "random")
    return pool.session(Job(plan, seed), raws=True).run(plan.decisions - 1).raw.value
