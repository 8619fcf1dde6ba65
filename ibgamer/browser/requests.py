"""The gate that each request of a tab goes through."""

import base64
from typing import Any
from urllib.parse import urlsplit

from ibgamer.browser.pipe import Message, Pipe
from ibgamer.browser.site import Response, Site

_MAX_MISSING = 50


class Requests:
    """Of this episode: `files` has the SHA-256 of each file served, `missing` what was asked for in vain, and
    `origins` those of its documents."""

    def __init__(self, pipe: Pipe, session: str) -> None:
        self._pipe, self._session = pipe, session
        self._site: Site | None = None
        self.files: dict[str, str] = {}
        self.missing: list[str] = []
        self.origins: set[str] = set()
        pipe.listeners[session, "Fetch.requestPaused"] = self._answer
        self._send("Fetch.enable")

    def serve(self, site: Site) -> None:
        """Begin an episode."""
        self._site, self.files, self.missing, self.origins = site, {}, [], set()

    def _send(self, method: str, **params: Any) -> None:
        self._pipe.send(method, params, self._session)

    def _answer(self, paused: Message) -> None:
        url, request = paused["request"]["url"], {"requestId": paused["requestId"]}
        if paused["resourceType"] == "Document":
            self.origins.add(urlsplit(url)._replace(path="", query="", fragment="").geturl())
        response = self._site.respond(url) if self._site else None
        if response:
            self._note(url, response)
            headers = [{"name": name, "value": value} for name, value in response.headers.items()]
            body = base64.b64encode(response.body).decode()
            self._send(
                "Fetch.fulfillRequest", **request, responseCode=response.status, responseHeaders=headers, body=body
            )
        elif self._site and self._site.may_pass(url):
            self._send("Fetch.continueRequest", **request)
        else:
            self._note(url, None)
            self._send("Fetch.failRequest", **request, errorReason="InternetDisconnected")

    def _note(self, url: str, response: Response | None) -> None:
        address = url.partition("?")[0]
        if response and response.sha256:
            self.files[address] = response.sha256
        elif (not response or response.status >= 400) and address not in self.missing:
            self.missing = [*self.missing, address][:_MAX_MISSING]
