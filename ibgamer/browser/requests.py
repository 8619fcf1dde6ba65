"""The gate that each request of a tab goes through. The browser itself is let through to nowhere."""

import base64
import contextlib
import json
import re
import threading
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from ibgamer.browser import addresses
from ibgamer.browser.failed_loads import FailedLoad
from ibgamer.browser.hosting import in_range
from ibgamer.browser.pipe import Message, Pipe, RefusedError
from ibgamer.browser.response import Answer, Refusal, Response
from ibgamer.browser.rewriting import rewritten
from ibgamer.browser.script import PAGE
from ibgamer.browser.site import Site
from ibgamer.errors import BrowserError

_MAX_FAILED = 50
_MAX_CACHED = 1000
_SOCKETS = (PAGE / "containment/sockets.js").read_text(encoding="utf-8")
_SCRIPT_PATH = re.compile(r"\.[cm]?js(\.gz|\.br)?$")
_NOTHING = Response(204)
# Asking the server whether a request is welcome is of no use: the request itself comes through here next.
_WELCOME = Response(204, {f"Access-Control-Allow-{what}": "*" for what in ("Origin", "Headers", "Methods")})


class Requests:
    """Answers one tab's requests.

    Of this episode: `files` has the SHA-256 of each file served, `failed` what was asked for in vain, and
    `origins` those of its documents. `socket_script` must run in each of its workers, as it does in its windows.
    The renderer keeps media, and the scripts served while an episode is `starting`. Later episodes count them too.
    """

    def __init__(self, pipe: Pipe, session: str) -> None:
        self._pipe, self._session = pipe, session
        self._site: Site | None = None
        self._script: str | None = None
        self._episode = 0
        self._scripts: list[bytes] = []
        self._cached: dict[str, tuple[str, bytes]] = {}
        self._media: dict[str, str] = {}
        self.starting = False
        self.socket_script = ""
        self.files: dict[str, str] = {}
        self.failed: dict[str, FailedLoad] = {}
        self.origins: set[str] = set()
        pipe.listeners[session, "Fetch.requestPaused"] = self._on_request
        self._send("Fetch.enable")

    def serve(self, site: Site) -> None:
        """Begin an episode."""
        if not self._site or self._site.may_reach_loopback != site.may_reach_loopback:
            self._quiet_sockets(site.may_reach_loopback)
        self._episode += 1
        self._scripts, self.starting = [body for _, body in self._cached.values()], True
        self.files = {name: sha256 for name, (sha256, _) in self._cached.items()} | self._media
        self._site, self.failed, self.origins = site, {}, set()

    def keeps_scripts_of(self, site: Site) -> bool:
        """Whether the scripts in the renderer's memory cache are this site's."""
        return site is self._site and len(self._cached) <= _MAX_CACHED

    def keeps_media_of_another(self, site: Site) -> bool:
        """Whether the tab would give this site another's sound. Its cache of media cannot be emptied."""
        return bool(self._media) and site is not self._site

    def forget_scripts(self) -> None:
        """The memory cache has been emptied."""
        self._cached = {}

    def _send(self, method: str, **params: Any) -> None:
        self._pipe.send(method, params, self._session)

    def _quiet_sockets(self, may_reach_loopback: bool) -> None:
        if self._script:
            self._send("Page.removeScriptToEvaluateOnNewDocument", identifier=self._script)
        rules = json.dumps({"mayReachLoopback": may_reach_loopback, "uiPort": addresses.UI_PORT})
        self.socket_script = f"(() => {{{_SOCKETS}\nquietSockets({rules});}})()"
        added = self._pipe.call("Page.addScriptToEvaluateOnNewDocument", {"source": self.socket_script}, self._session)
        self._script = added["identifier"]
        # Chromium's own check stands behind that script. A browser too old to have it refuses this.
        context = self._pipe.call("Target.getTargetInfo", None, self._session)["targetInfo"]["browserContextId"]
        setting = {"setting": "granted" if may_reach_loopback else "denied", "browserContextId": context}
        with contextlib.suppress(RefusedError):
            self._pipe.call("Browser.setPermission", {"permission": {"name": "loopback-network"}, **setting})

    def _on_request(self, paused: Message) -> None:
        site, request, kind = self._site, paused["request"], paused["resourceType"]
        url, episode = request["url"], self._episode
        if kind == "Document":
            self.origins.add(urlsplit(url)._replace(path="", query="", fragment="").geturl())
        if kind == "Other" and _SCRIPT_PATH.search(urlsplit(url).path):
            kind = paused["resourceType"] = "Script"  # DevTools gives a worker's own script no type.
        if not site or kind == "EventSource" or (kind == "Other" and url.endswith("/favicon.ico")):
            return self._reply(paused, _NOTHING)
        if request["method"] == "OPTIONS":
            return self._reply(paused, _WELCOME)

        def conclude(answer: Answer) -> None:
            served = site.host(url, answer, kind, self._scripts)
            if episode == self._episode:
                self._note(site, site.name_of(url), served if isinstance(served, Refusal) else answer, kind)
                if kind == "Media" and isinstance(answer, Response) and answer.sha256:
                    self._media[site.name_of(url)] = answer.sha256
                if isinstance(served, Response) and kind in ("Document", "Script"):
                    self._scripts.append(served.body)
                    if kind == "Script" and self.starting and isinstance(answer, Response) and answer.sha256:
                        self._cached[site.name_of(url)] = answer.sha256, served.body
                        served = replace(served, headers=served.headers | {"Cache-Control": "max-age=31536000"})
            self._reply(paused, served)

        def download() -> None:
            with contextlib.suppress(BrowserError):
                conclude(site.fetch(url, request["headers"]))

        if answer := site.respond(url, request["method"], kind):
            return conclude(answer)
        # On a thread that cannot hold up an exit, while the page goes on asking for other files.
        return threading.Thread(target=download, name="ibgamer-download", daemon=True).start()

    def _reply(self, paused: Message, answer: Answer) -> None:
        request = paused["requestId"]
        if isinstance(answer, Refusal):
            return self._send("Fetch.failRequest", requestId=request, errorReason=answer.code)
        if (kind := paused["resourceType"]) in ("Document", "Script", "Stylesheet"):
            answer = replace(answer, body=rewritten(answer.body, kind))
        asked = {name.lower(): text for name, text in paused["request"]["headers"].items()}
        answer = in_range(answer, asked.get("range", ""))
        # An image that the browser kept would have its size sooner than on a first load.
        sent = {"Cache-Control": "no-store"} | answer.headers | {"Content-Length": str(len(answer.body))}
        headers = [{"name": name, "value": text} for name, text in sent.items()]
        body = "" if paused["request"]["method"] == "HEAD" else base64.b64encode(answer.body).decode()
        status = {"responseCode": answer.status, "responsePhrase": "OK" if answer.status == 200 else "Status"}
        return self._send("Fetch.fulfillRequest", requestId=request, responseHeaders=headers, body=body, **status)

    def _note(self, site: Site, name: str, answer: Answer, kind: str) -> None:
        if isinstance(answer, Response) and answer.sha256:
            self.files[name] = site.served[name] = answer.sha256
        if len(self.failed) < _MAX_FAILED and (failed := site.note_failure(name, answer, kind)):
            self.failed[name] = failed
            site.served.setdefault(name, "")
