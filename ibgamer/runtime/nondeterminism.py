"""Why two runs of one seed may differ, from what their pages used."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

# The likeliest first. Most are noticed by page/time/nondeterminism.js.
_SOURCES = {
    "threads": "threads: workers that share memory with the page, and run beside it in real time",
    "websocket": "a WebSocket, whose messages come in real time",
    "webrtc": "a WebRTC connection, whose messages come in real time",
    "media": "real-time media: a video, or sound that the page analyses",
    "offscreen_canvas": "a canvas that is drawn off screen, as by a worker, whose picture arrives in real time",
    "message_port": "a channel to a worker or another frame, whose messages come in real time",
    "webgpu": "WebGPU, whose results come in real time",
    "real_time": "the browser's performance entries, which hold real times",
    "observer": "an IntersectionObserver, which reports on the browser's own frames",
    "async_script": "a script marked async, which runs whenever it has loaded",
}


@dataclass(frozen=True)
class Cause:
    """A source of nondeterminism, by its short name and in words."""

    kind: str
    description: str


def likely_source(used: Collection[str], first: Mapping[str, str], second: Mapping[str, str]) -> Cause:
    """`first` and `second` have the hash of each file that a run was served."""
    for name in first:
        if second.get(name, first[name]) != first[name]:
            return Cause("network", f"a live network reply: {name:.200} was not the same both times")
    found = (Cause(kind, description) for kind, description in _SOURCES.items() if kind in used)
    return next(found, Cause("unknown", "unknown. Look for a race between files that load while the page is parsed"))
