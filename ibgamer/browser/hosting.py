"""Serves a file as a well-configured static host would, whether it came from a folder, a server or a snapshot."""

import gzip
import io
import mimetypes
import re
import zlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath

import brotli

from ibgamer.browser.response import MAX_FILE_MB, TOO_LARGE, Answer, Response

_BINARY = "application/octet-stream"
# Not the system's table, which differs between machines, and on Windows may call a script plain text.
_TYPES = mimetypes.MimeTypes().types_map[True] | {
    **dict.fromkeys((".js", ".mjs", ".cjs"), "text/javascript"),
    **dict.fromkeys((".ogg", ".oga", ".opus"), "audio/ogg"),
    **{f".{kind}": f"font/{kind}" for kind in ("otf", "ttf", "woff", "woff2")},
    ".flac": "audio/flac",
    ".glb": "model/gltf-binary",
    ".gltf": "model/gltf+json",
    ".gz": "application/gzip",
    ".m4a": "audio/mp4",
    ".ogv": "video/ogg",
    ".wasm": "application/wasm",
    ".webp": "image/webp",
    ".xhtml": "application/xhtml+xml",
}
# The browser refuses these under any other type, and these types are what a server says when it does not know.
_STRICT_SUFFIXES = (".js", ".mjs", ".wasm", ".css")
_VAGUE_TYPE = re.compile(r"$|text/plain|(application|binary)/(x-)?(octet-stream|gzip|br)", re.IGNORECASE)
_TEXT_TYPE = re.compile(r"text/|application/(x-)?javascript", re.IGNORECASE)
_META_CHARSET = re.compile(rb"<meta\s[^<>]*charset\s*=", re.IGNORECASE)

_COMPRESSED_BUILD = re.compile(r"\.(js|mjs|css|wasm|data|mem|symbols\.json)\.(gz|br)$")
_UNITY_MARK = b"UnityWeb Compressed Content"
_DECOMPRESSOR = re.compile(rb"DecompressionStream|\bpako\b|\bfflate\b|[gG]unzip|[bB]rotli_?[dD]ec")
_RANGE = re.compile(r"bytes=(\d{1,15})-(\d{0,15})|bytes=-(\d{1,15})")
_MAX_BYTES = MAX_FILE_MB << 20


def content_type(name: str) -> str:
    return _TYPES.get(PurePosixPath(name).suffix.lower(), _BINARY)


def needs_decompressing(path: str, response: Response, kind: str, scripts: Iterable[bytes]) -> bool:
    """Whether this is a compressed build that counts on its host's `Content-Encoding`.

    Other pages ask for the same names and decompress them themselves, for hosts that send no such header. They are
    told by a decompressor in the `scripts` that they have been served. `kind` is DevTools' resource type."""
    if not _COMPRESSED_BUILD.search(path):
        return False
    if kind in ("Script", "Stylesheet") or _UNITY_MARK in response.body[:200]:
        return True
    return not any(_DECOMPRESSOR.search(script) for script in scripts)


def hosted(path: str, response: Response, decompress: bool) -> Answer:
    """The file at `path` with its right type and charset. The browser undoes no encoding of ours, so we do."""
    headers = {name: value for name, value in response.headers.items() if name.lower() != "content-type"}
    stated = next((value for name, value in response.headers.items() if name not in headers), "")
    body = response.body
    if decompress:
        path, _, encoding = path.rpartition(".")
        body = _decompressed(body, encoding)
        if len(body) > _MAX_BYTES:
            return TOO_LARGE
    if path.endswith(_STRICT_SUFFIXES) and _VAGUE_TYPE.match(stated):
        stated = content_type(path) + "".join(stated.partition(";")[1:])
    if _TEXT_TYPE.match(stated) and _is_undeclared_utf8(stated, body):
        stated += "; charset=utf-8"
    return Response(response.status, headers | ({"Content-Type": stated} if stated else {}), body)


def in_range(response: Response, asked: str) -> Response:
    """The part of a file that a `Range` header asks for. As HTTP allows, any but one plain range gets the whole."""
    if response.status != 200 or not (found := _RANGE.fullmatch(asked)):
        return response
    size = len(response.body)
    start = max(0, size - int(found[3])) if found[3] else int(found[1])
    end = min(size, int(found[2]) + 1) if found[2] else size
    if start >= end:
        return Response(416, response.headers | {"Content-Range": f"bytes */{size}"})
    headers = response.headers | {"Content-Range": f"bytes {start}-{end - 1}/{size}", "Accept-Ranges": "bytes"}
    return replace(response, status=206, headers=headers, body=response.body[start:end])


def _decompressed(body: bytes, encoding: str) -> bytes:
    """Stops soon after the limit. What is not in that encoding stays: the download has undone it already."""
    try:
        if encoding == "gz":
            return gzip.GzipFile(fileobj=io.BytesIO(body)).read(_MAX_BYTES + 1)
        decompressor = brotli.Decompressor()
        plain: bytes = decompressor.process(body, output_buffer_limit=_MAX_BYTES + 1)
        return plain if decompressor.is_finished() or len(plain) > _MAX_BYTES else body
    except (OSError, EOFError, zlib.error, brotli.error):
        return body


def _is_undeclared_utf8(stated: str, body: bytes) -> bool:
    """A header would override what the file declares, and would garble a file in an older encoding."""
    if "charset" in stated.lower() or body.startswith(b"@charset") or re.match(rb"<\?xml[^>]*encoding", body):
        return False
    if "html" in stated.lower() and _META_CHARSET.search(body):
        return False
    try:
        body.decode()
    except UnicodeDecodeError:
        return False
    return True
