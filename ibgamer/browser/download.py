"""Fetches a file for a page. The browser never does, so that every address is checked here before it is reached."""

import socket
import ssl
import threading
import urllib.request
from collections.abc import Mapping
from functools import cache
from urllib.parse import urlsplit

import httpx2

from ibgamer.browser.addresses import as_address, has_ui_port, is_loopback
from ibgamer.browser.response import FORBIDDEN, MAX_FILE_MB, TOO_LARGE, Answer, Refusal, Response

# Marks a game's request to a server on this machine, so that ibgamer's own can turn it away.
PAGE_HEADER = "X-Ibgamer-Page"

_TIMEOUT = httpx2.Timeout(20, connect=5, pool=None)
_CONNECTIONS_PER_HOST = 6
# A whole file is always asked for, in an encoding that the client can undo.
_NOT_SENT = ("range", "if-", "accept-encoding", "host", "connection", "content-length")
_KEPT = ("content-type", "location")


def resolve(host: str) -> list[str]:
    return list(dict.fromkeys(str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)))


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


class Downloader:
    """An HTTP client. Any thread may call `get`. It follows no redirect: the browser does, and so asks again."""

    def __init__(self, confined: bool) -> None:
        self._confined = confined
        self._clients: dict[tuple[str, str | None], httpx2.Client] = {}
        self._lock = threading.Lock()

    def get(self, url: str, headers: Mapping[str, str]) -> Answer:
        try:
            return self._get(httpx2.URL(url), headers)
        except (socket.gaierror, httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError) as error:
            return Refusal(f"no connection: {error}", "ConnectionFailed")
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError, RuntimeError, ValueError, ImportError) as error:
            return Refusal(f"the transfer failed: {error}", "ConnectionReset")

    def close(self) -> None:
        with self._lock:
            for client in self._clients.values():
                client.close()

    def _get(self, url: httpx2.URL, asked: Mapping[str, str]) -> Answer:
        host, proxy = url.raw_host.decode(), _proxy_for(str(url))
        targets = self._targets(url, proxy)
        private = not all(address and address.is_global for address in map(as_address, targets))
        if private and (self._confined or has_ui_port(str(url))):
            return FORBIDDEN
        headers = httpx2.Headers(
            {name: value for name, value in asked.items() if not name.lower().startswith(_NOT_SENT)}
        )
        headers["Host"] = url.netloc.decode()
        if private:
            headers[PAGE_HEADER] = "1"
        client = self._client(host, proxy)
        # The connection goes to the address that was checked: a second look-up might give another.
        *others, last = [url] if proxy else [url.copy_with(host=target) for target in targets]
        for target in others:
            try:
                return _transfer(client, target, headers, host)
            except (httpx2.ConnectError, httpx2.ConnectTimeout):
                continue
        return _transfer(client, last, headers, None if proxy else host)

    def _targets(self, url: httpx2.URL, proxy: str | None) -> list[str]:
        host = url.raw_host.decode()
        if address := as_address(host):
            return [str(address)]
        if is_loopback(str(url)):
            return ["127.0.0.1", "::1"]
        # Whatever a proxy would make of a name, a confined game gets only those that are public from here.
        return resolve(host) if self._confined or not proxy else []

    def _client(self, host: str, proxy: str | None) -> httpx2.Client:
        """One for each host, since hosts that share an address must not share a connection's certificate check."""
        with self._lock:
            if (host, proxy) not in self._clients:
                limits = httpx2.Limits(max_connections=_CONNECTIONS_PER_HOST)
                self._clients[host, proxy] = httpx2.Client(
                    verify=_tls(), proxy=proxy, trust_env=False, timeout=_TIMEOUT, limits=limits
                )
            return self._clients[host, proxy]


def _proxy_for(url: str) -> str | None:
    parts, proxies = urlsplit(url), urllib.request.getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or is_loopback(url) or urllib.request.proxy_bypass(parts.netloc):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _transfer(client: httpx2.Client, url: httpx2.URL, headers: httpx2.Headers, host: str | None) -> Answer:
    with client.stream("GET", url, headers=headers, extensions={"sni_hostname": host} if host else {}) as reply:
        body = bytearray()
        for chunk in reply.iter_bytes():
            body += chunk
            if len(body) > MAX_FILE_MB << 20:
                return TOO_LARGE
        kept = {name: value for name, value in reply.headers.items() if name.startswith((*_KEPT, "access-control-"))}
        return Response(reply.status_code, kept, bytes(body))
