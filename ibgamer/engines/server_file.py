"""An engine file of kind `system-one`: which server to ask, with which key and prompt."""

import ipaddress
import re
from dataclasses import dataclass, field
from pathlib import Path
from string import Template
from typing import Annotated, Literal
from urllib.parse import urlsplit

import pydantic
from pydantic import AfterValidator, Field

from ibgamer import settings
from ibgamer.errors import InputError, suggestion
from ibgamer.formats import Model, read_yaml
from ibgamer.library.registry import shipped

KIND = "system-one"
_HOSTED, _HOSTED_KEY = "https://api.typesafe.ai", "TYPESAFE_API_KEY"
# Given no key, the SDK would send TypeSafe's, from the environment, to whichever server the file names.
_NO_KEY = "none"
_PLACEHOLDERS = ("game", "goal", "rules")


def _endpoint(url: str) -> str:
    parts = urlsplit(url)
    plain = url.isascii() and url.isprintable() and not re.search("[ @?#]", url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or not plain:
        raise ValueError("should be an http:// or https:// address, with no login or query")
    return url.rstrip("/").removesuffix("/v1/systemone").removesuffix("/v1")


def _prompt(text: str) -> str:
    if not Template(text).is_valid():
        raise ValueError("write $$ for a dollar sign")
    for name in Template(text).get_identifiers():
        if name not in _PLACEHOLDERS:
            raise ValueError(f"unknown placeholder ${name}. {suggestion(name, _PLACEHOLDERS)}")
    return text


def _variable(name: str) -> str:
    if not re.fullmatch("[A-Z][A-Z0-9_]*", name):
        raise ValueError("should be the name of a variable, such as MY_SERVER_KEY, and not the key itself")
    return name


class ServerFile(Model):
    """The content of an engine file of kind `system-one`."""

    format: Literal[1] = 1
    kind: Literal["system-one"]
    endpoint: Annotated[str, AfterValidator(_endpoint)] | None = None
    model: str = Field(default="jev-latest", min_length=1)
    key_variable: Annotated[str, AfterValidator(_variable)] | None = None
    timeout_seconds: float = Field(default=10, gt=0, le=600)
    retries: int = Field(default=2, ge=0, le=10)
    prompt: Annotated[str, AfterValidator(_prompt)] | None = None


class _Heading(pydantic.BaseModel):
    kind: str = ""


@dataclass(frozen=True)
class Server:
    """A file with its gaps filled. `key_setting` is empty for a server that takes no key."""

    name: str
    file: ServerFile
    endpoint: str
    prompt: str
    key_setting: str
    key: str = field(repr=False)


def kind_of(path: Path) -> str:
    return read_yaml(path, _Heading).kind


def read_server(path: Path) -> Server:
    file = read_yaml(path, ServerFile)
    try:
        endpoint = file.endpoint or _endpoint(settings.get("TYPESAFE_BASE_URL") or _HOSTED)
    except ValueError as error:
        raise InputError(f"TYPESAFE_BASE_URL: {error}.") from None
    key_setting = file.key_variable or (_HOSTED_KEY if file.endpoint in (None, _HOSTED) else "")
    key = settings.get(key_setting) if key_setting else _NO_KEY
    if not key:
        raise InputError(f"{path.stem} needs a key. Set {key_setting} in the environment or in .env.")
    host = urlsplit(endpoint).hostname or ""
    if settings.flag("IBGAMER_OFFLINE") and not _is_loopback(host):
        raise InputError(f"Offline, no state may go to {host}. Drop --offline and IBGAMER_OFFLINE, or use laya.")
    prompt = file.prompt or read_yaml(shipped() / "engines" / "jev.yaml", ServerFile).prompt or ""
    return Server(path.stem, file, endpoint, prompt, key_setting, key)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
