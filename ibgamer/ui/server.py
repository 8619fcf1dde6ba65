"""The web UI's HTTP server."""

import errno
import ipaddress
import re
import secrets
import socket

import uvicorn

from ibgamer import settings
from ibgamer.errors import IbgamerError, InputError
from ibgamer.runtime import Options
from ibgamer.ui.app import make_app
from ibgamer.ui.app_state import AppState


class UiServer:
    """The HTTP server, which listens once made. Port 0 takes any free one. `url` has the token, if one is needed."""

    def __init__(self, options: Options, host: str, port: int) -> None:
        token = _own_token()
        self._socket = _listen(host, port)
        address, port = self._socket.getsockname()[:2]
        bound = ipaddress.ip_address(address)
        self.is_public = not bound.is_loopback
        token = token or (secrets.token_urlsafe(24) if self.is_public else None)
        name = socket.gethostname() if bound.is_unspecified else f"[{host}]" if ":" in host else host
        self.url = f"http://{name}:{port}" + (f"/?token={token}" if token else "")
        self.app = AppState(options)
        routes = make_app(self.app, host, token)
        quiet = uvicorn.Config(routes, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=2)
        self._uvicorn = uvicorn.Server(quiet)

    def run(self) -> None:
        """Until Ctrl-C or `stop`. Every task is then stopped, and its browsers closed."""
        try:
            self._uvicorn.run([self._socket])
        finally:
            self.app.tasks.close()
            self._socket.close()

    def stop(self) -> None:
        self._uvicorn.should_exit = True


def _own_token() -> str | None:
    token = settings.get("IBGAMER_UI_TOKEN")
    if token and not re.fullmatch(r"[\w-]{16,200}", token, re.ASCII):
        raise InputError("IBGAMER_UI_TOKEN must be 16 to 200 letters, digits, dashes and underscores. Or unset it.")
    return token


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise IbgamerError(
                f"Port {port} is in use, perhaps by another `ibgamer ui`. Stop that, or choose another with --port."
            ) from None
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise InputError(f"Cannot listen on {host!r:.80}, port {port}: {cause}. Check --host and --port.") from None
    # Otherwise each answer's body waits for the acknowledgement of its headers, which takes longer than a frame.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
