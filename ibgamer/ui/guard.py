"""Access control for the web UI. It can run code and spend money, so only its own page may call it."""

import ipaddress
import secrets
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ibgamer.browser.download import PAGE_HEADER

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


@dataclass(frozen=True)
class Guard:
    """ASGI middleware that refuses other origins, unknown hosts and, if there is a `token`, requests without it."""

    app: ASGIApp
    host: str
    token: str | None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = Request(scope)
        await (self._refuse_foreign(request) or self._ask_for_token(request) or self.app)(
            scope, receive, send_with_headers
        )

    def _refuse_foreign(self, request: Request) -> Response | None:
        headers, host = request.headers, request.headers.get("host", "")
        if PAGE_HEADER in headers:
            return _refusal("A game's page may not call the UI.")
        if not self._is_ours(host):
            return _refusal("The UI does not answer to that name. Open the address that `ibgamer ui` printed.")
        is_own = headers.get("origin", f"http://{host}").lower() == f"http://{host}".lower()
        # A picture or a script that another site asks for carries no Origin. A link to the front page is harmless.
        is_fetched = (
            headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and request.scope["path"] != "/"
        )
        return _refusal("Another site may not call the UI.") if is_fetched or not is_own else None

    def _is_ours(self, host: str) -> bool:
        """A stranger can point a name of theirs at this machine, but not an address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            machine = socket.gethostname().lower()
            if name in ("localhost", self.host.lower(), *((machine, f"{machine}.local") if self.token else ())):
                return True
            return ipaddress.ip_address(name).is_loopback or bool(self.token)
        except ValueError:
            return False

    def _ask_for_token(self, request: Request) -> Response | None:
        if not self.token:
            return None
        # Cookies ignore ports, and one machine may run two of these servers.
        cookie = f"ibgamer-{request.scope['server'][1]}"
        given = request.query_params.get("token")
        if not secrets.compare_digest((given or request.cookies.get(cookie, "")).encode(), self.token.encode()):
            return _refusal("The UI needs its token. Open the whole address that `ibgamer ui` printed.", 401)
        if not given:
            return None
        onward = RedirectResponse("/", 303)
        onward.set_cookie(cookie, self.token, httponly=True, samesite="lax")
        return onward


def _refusal(reason: str, status: int = 403) -> Response:
    return JSONResponse({"error": reason}, status)
