"""Where an HTTP model service is, which key opens it, and what its status codes mean."""

import ipaddress
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from ibgamer import settings
from ibgamer.errors import InputError, suggestion
from ibgamer.llm.client import NoImagesError, NoToolsError, Prompt

RETRIES = 4
# Without a key the SDKs look for other logins on the machine, and would send those to the chosen server.
NO_KEY = "none"
# The SDKs do not validate a stream, so one of the wrong shape surfaces as these.
MALFORMED = (ValueError, TypeError, AttributeError)
TRANSIENT = re.compile(r"connect|overload|high demand|at capacity|timed out|server error|mid-response", re.IGNORECASE)
# Servers word what they cannot take freely, and llama.cpp gives it status 500.
REFUSING = (400, 404, 415, 422, 500)
ABOUT_IMAGES = re.compile(r"image|vision|multi-?modal|content\b.*\bstring", re.IGNORECASE)
ABOUT_TOOLS = re.compile(r"\btools?\b|tool.(choice|call)|function.call", re.IGNORECASE)


@dataclass(frozen=True)
class Service:
    url: str
    key_setting: str
    key: str | None = field(repr=False)
    official: bool

    def unreachable(self) -> tuple[str, str]:
        """The cause and remedy of a failed connection."""
        address = urlsplit(self.url).netloc.rpartition("@")[2]
        return f"the connection to {address} failed or broke.", "Check the network and --base-url."

    def remedy(self, status: int) -> tuple[str, bool]:
        """What to do about an HTTP status, and whether asking again later may do."""
        if status in (401, 403):
            return f"Check {self.key_setting}, and that it may use this model.", False
        if status == 402:
            return "Check the account's credit and spending limit.", False
        if status == 404:
            return "Check --model and --base-url.", False
        if is_transient(status):
            return "The service is busy or down: try again later.", True
        return "Check that the model takes this --effort and a prompt of this size.", False


def is_transient(status: int | None, message: str = "") -> bool:
    """Whether a failure may pass. A CLI often gives only words, with or without the status among them."""
    if status is None and (quoted := re.search(r"status:? (\d{3})\b", message)):
        status = int(quoted[1])
    return bool(TRANSIENT.search(message)) if status is None else status in (408, 409, 429) or status >= 500


def check_abilities(name: str, prompt: Prompt, status: int, complaint: str) -> None:
    """Raise the error that says so, if the complaint is of the prompt's tools or of images that it needs."""
    if status in REFUSING and prompt.tools and ABOUT_TOOLS.search(complaint):
        raise NoToolsError(f"{name} takes no tool calls. Ask it for JSON instead.", billed=False) from None
    if status in REFUSING and prompt.images and prompt.needs_images and ABOUT_IMAGES.search(complaint):
        raise NoImagesError(f"{name} takes no images. Choose a vision model.", billed=False) from None


def find_service(prefix: str, official_url: str, base_url: str | None) -> Service:
    """The service that the settings PREFIX_BASE_URL and PREFIX_API_KEY describe."""
    url = base_url or settings.get(f"{prefix}_BASE_URL") or official_url
    key_setting = f"{prefix}_API_KEY"
    key = settings.get(key_setting)
    official = hostname(url) == hostname(official_url)
    if official and not key:
        raise InputError(
            f"{key_setting} is not set. Run `export {key_setting}=...` or put that line in .env; "
            "a server of your own needs only --base-url."
        )
    if key and not (key.isascii() and key.isprintable()):
        raise InputError(f"{key_setting} holds a character that no key has. Copy the key again.")
    check_reachable(url)
    return Service(url, key_setting, key, official)


def hostname(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable():
            return parts.hostname
    except ValueError:
        pass
    raise InputError("The base URL is not an http:// or https:// address. Write it like http://localhost:8080/v1.")


def check_reachable(url: str) -> None:
    host = hostname(url)
    if settings.flag("IBGAMER_OFFLINE") and not _is_loopback(host):
        raise InputError(
            f"Offline, no prompt may go to {host}. Drop --offline and IBGAMER_OFFLINE, or give a loopback --base-url."
        )


def check_effort(effort: str | None, known: Sequence[str]) -> str | None:
    if effort and effort.lower() not in known:
        raise InputError(f"Unknown effort {effort!r}. {suggestion(effort, known)}")
    return effort.lower() if effort else None


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
