"""What an address is: near or far, a file of the game or a report about the player."""

import ipaddress
import re
import socket
import unicodedata
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

UI_PORT = 1986

_TRACKERS = frozenset(
    line for line in Path(__file__).with_name("trackers.txt").read_text().splitlines() if line and line[0] != "#"
)
_TRACKING_PATH = re.compile(
    r"/(matomo|piwik)\.(php|js)$|/gtag/js$|/[gjr]/collect$|/adsbygoogle\.js$|^/cdn-cgi/(rum|zaraz)|^/_vercel/insights/"
)
_SCORE = r"((hi|high|best|final|new|player|total)[-_]?)?score"
_SCORE_PATH = re.compile(rf"\b(submit|save|add|post|send|set|update)[-_/]?{_SCORE}s?(\.php|\.aspx?)?(/|$)", re.I)
_SCORE_QUERY = re.compile(rf"(^|&){_SCORE}=[0-9]", re.I)
# Date.now() or Math.random(), bare or under a name that such padding goes by.
_CACHE_BUSTER = re.compile(
    r"((_+|[rtv]|ts|cb|rnd|rand|random|time|timestamp|\w*cache\w*|\w*bust\w*)=)?([12][0-9]{12}|0\.[0-9]{9,})", re.I
)
_UNESCAPED = "/@:+,;~!$&()*[]"
_NAT64 = ipaddress.ip_network("64:ff9b::/96")

Address = ipaddress.IPv4Address | ipaddress.IPv6Address


def as_address(host: str) -> Address | None:
    """The IP address that `host` spells, in any of the ways that a browser reads one."""
    try:
        address = ipaddress.ip_address(host if ":" in host else socket.inet_aton(host))
    except (OSError, ValueError):
        return None
    if isinstance(address, ipaddress.IPv6Address):
        return ipaddress.IPv4Address(address.packed[-4:]) if address.ipv4_mapped or address in _NAT64 else address
    return address


def host_of(url: str) -> str:
    return (urlsplit(url).hostname or "").rstrip(".")


def is_loopback(url: str) -> bool:
    host = host_of(url)
    if address := as_address(host):
        return address.is_loopback or address.is_unspecified
    return f".{host}".endswith(".localhost")


def is_private(url: str) -> bool:
    """By its spelling alone. Where a name leads is checked when it is looked up."""
    address = as_address(host_of(url))
    return is_loopback(url) or bool(address and not address.is_global)


def has_ui_port(url: str) -> bool:
    return urlsplit(url).netloc.endswith(f":{UI_PORT}")


def is_report(url: str) -> bool:
    """Whether fetching this would show an ad, track the player or submit a score."""
    parts, labels = urlsplit(url), host_of(url).split(".")
    if any(".".join(labels[start:]) in _TRACKERS for start in range(len(labels))):
        return True
    return bool(_TRACKING_PATH.search(parts.path) or _SCORE_PATH.search(parts.path) or _SCORE_QUERY.search(parts.query))


def file_name(url: str) -> str:
    """The same for an address as typed and as a browser sends it, and without what a page adds to get past caches,
    which would differ with every seed."""
    parts = urlsplit(url)
    address = escaped(urljoin(url, f"/.{parts.path or '/'}"))
    kept = "&".join(part for part in parts.query.split("&") if not _CACHE_BUSTER.fullmatch(part))
    return f"{address}?{quote(kept, safe=_UNESCAPED + '%=?')}" if kept else address


def escaped(url: str) -> str:
    return quote(plain(url), safe=_UNESCAPED)


def plain(url: str) -> str:
    """One spelling for an address, without its query: not escaped, with composed accents and no default port."""
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2].lower().removesuffix(":80" if parts.scheme == "http" else ":443")
    if not host.isascii():
        name, colon, port = host.partition(":")
        host = name.encode("idna").decode() + colon + port
    return unicodedata.normalize("NFC", f"{parts.scheme}://{host}{unquote(parts.path) or '/'}")
