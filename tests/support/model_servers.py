"""A loopback stand-in for model services: Anthropic Messages, and OpenAI chat completions and Responses.

    with ModelServer([Fault(429), "a reply", Say("half a", ended="cut off")]) as server:
        connect("openai", base_url=server.base_url("openai")).ask(prompt, 100)
        assert server.requests[0].text == prompt.text

The script is a list with one step for each request, or a function from a Request to a step. A step is a string, a
Say or a Fault. A request past the end of a list gets status 400.
"""

import base64
import contextlib
import io
import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from PIL import Image

PIECE = 16
ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    404: "not_found_error",
    429: "rate_limit_error",
    529: "overloaded_error",
}


@dataclass(frozen=True)
class Say:
    text: str
    ended: str = "complete"  # or "cut off", "refused"
    usage: tuple[int, int] | None = (100, 20)  # input and output tokens
    thinking: str = ""
    # What comes after the text in place of a proper end: an "error" event, a "drop" of the connection,
    # a clean but early "eof", "garbage", or a "stall" with keep-alives.
    breaks: str | None = None
    calls: tuple[tuple[str, str], ...] = ()  # Tool calls: each one's name, and its arguments as text.


def call(name, **arguments):
    """A reply that is one tool call."""
    return Say("", calls=((name, json.dumps(arguments)),))


@dataclass(frozen=True)
class Fault:
    status: int
    message: str = "scripted fault"
    retry_after: float = 0.001
    code: str | None = None


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict  # names in lower case
    body: dict

    @property
    def system(self):
        top = self.body.get("system") or self.body.get("instructions") or ""
        return _text([*_parts(top), *self._parts_from("system", "developer")])

    @property
    def text(self):
        return _text(self._parts_from("user"))

    @property
    def images(self):
        def data(part):
            url = part["source"]["data"] if "source" in part else part["image_url"]
            return (url["url"] if isinstance(url, dict) else url).rpartition(",")[2]

        return tuple(base64.b64decode(data(part)) for part in self._parts_from("user") if "image" in part["type"])

    @property
    def tools(self):
        """The names of those offered."""
        return [tool.get("function", tool)["name"] for tool in self.body.get("tools", ())]

    def _parts_from(self, *roles):
        messages = self.body.get("messages") or self.body["input"]
        return [part for one in messages if one.get("role") in roles for part in _parts(one.get("content", ""))]


class ModelServer:
    def __init__(self, script):
        steps = None if callable(script) else iter(script)
        self.script = script if steps is None else lambda _: next(steps, Fault(400, "the script has run out"))
        self.requests = []
        self.closing = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self

    def base_url(self, spec):
        """What to pass as `base_url` for this coder."""
        return f"http://127.0.0.1:{self._http.server_port}" + ("/v1" if spec in ("openai", "codex") else "")

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with contextlib.suppress(ConnectionError):  # Clients that time out hang up.
            super().handle()

    def do_GET(self):
        self._fail(Fault(426, "no WebSocket here"))  # The status that makes Codex turn to HTTP at once.

    def do_POST(self):
        owner, path = self.server.owner, urlsplit(self.path).path
        body = self.rfile.read(int(self.headers["content-length"]))
        if path not in PROTOCOLS:
            return self._fail(Fault(404, f"no route {path}"))
        request = Request(path, {name.lower(): value for name, value in self.headers.items()}, json.loads(body))
        owner.requests.append(request)
        step = owner.script(request)
        if isinstance(step, Fault):
            return self._fail(step)
        return self._stream(request, Say(step) if isinstance(step, str) else step)

    def _fail(self, fault):
        body = json.dumps(_error(fault)).encode()
        self.send_response(fault.status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(body)))
        self.send_header("retry-after", f"{fault.retry_after:g}")
        self.end_headers()
        self.wfile.write(body)

    def _stream(self, request, say):
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.send_header("transfer-encoding", "chunked")
        self.send_header("connection", "close")
        self.end_headers()
        opening, ending = PROTOCOLS[request.path](request.body, say)
        broken = {"error": [_error(Fault(529, "Overloaded"))], "garbage": ["event: message_delta\ndata: {oops"]}
        for event in opening + (broken.get(say.breaks, []) if say.breaks else ending):
            if isinstance(event, dict):
                event = (f"event: {event['type']}\n" if "type" in event else "") + f"data: {json.dumps(event)}"
            self._chunk(event + "\n\n")
        while say.breaks == "stall" and not self.server.owner.closing.wait(0.02):
            self._chunk(": keep-alive\n\n")
        if say.breaks != "drop":
            self._chunk("")

    def _chunk(self, text):
        self.wfile.write(b"%x\r\n%s\r\n" % (len(text.encode()), text.encode()))


def _parts(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _text(parts):
    return "\n".join(part["text"] for part in parts if part.get("text"))


def _pieces(text):
    return [text[start : start + PIECE] for start in range(0, len(text), PIECE)]


def _error(fault):
    kind = ERROR_TYPES.get(fault.status, "api_error")
    return {"type": "error", "error": {"type": kind, "message": fault.message, "code": fault.code}}


def _messages(body, say):
    tokens_in, tokens_out = say.usage or (0, 0)
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": body["model"], "content": []}
    events = [
        {"type": "message_start", "message": message | {"usage": {"input_tokens": tokens_in, "output_tokens": 0}}}
    ]
    blocks = [("thinking", say.thinking)] * bool(say.thinking) + [("text", say.text)]
    for index, (kind, text) in enumerate(blocks):
        events.append({"type": "content_block_start", "index": index, "content_block": {"type": kind, kind: ""}})
        for piece in _pieces(text):
            events.append(
                {"type": "content_block_delta", "index": index, "delta": {"type": f"{kind}_delta", kind: piece}}
            )
        events.append({"type": "content_block_stop", "index": index})
    for index, (name, arguments) in enumerate(say.calls, len(blocks)):
        block = {"type": "tool_use", "id": f"toolu_{index}", "name": name, "input": {}}
        events.append({"type": "content_block_start", "index": index, "content_block": block})
        for piece in _pieces(arguments):
            delta = {"type": "input_json_delta", "partial_json": piece}
            events.append({"type": "content_block_delta", "index": index, "delta": delta})
        events.append({"type": "content_block_stop", "index": index})
    complete = "tool_use" if say.calls else "end_turn"
    reason = {"complete": complete, "cut off": "max_tokens", "refused": "refusal"}[say.ended]
    closing = {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": tokens_out}}
    return events[:-1], [events[-1], closing, {"type": "message_stop"}]


def _chat(body, say):
    head = {"id": "chat_1", "object": "chat.completion.chunk", "created": 0, "model": body["model"]}

    def chunk(delta, reason=None):
        return head | {"choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}

    opening = [chunk({"role": "assistant"})]
    opening += [chunk({"reasoning_content": piece}) for piece in _pieces(say.thinking)]
    opening += [chunk({"refusal" if say.ended == "refused" else "content": piece}) for piece in _pieces(say.text)]
    for index, (name, arguments) in enumerate(say.calls):
        first = {"index": index, "id": f"call_{index}", "type": "function", "function": {"name": name, "arguments": ""}}
        rest = [{"index": index, "function": {"arguments": piece}} for piece in _pieces(arguments)]
        opening += [chunk({"tool_calls": [part]}) for part in (first, *rest)]
    complete = "tool_calls" if say.calls else "stop"
    reason = {"complete": complete, "cut off": "length", "refused": "stop" if say.text else "content_filter"}[say.ended]
    ending = [chunk({}, reason)]
    if say.usage and body.get("stream_options", {}).get("include_usage"):
        usage = {"prompt_tokens": say.usage[0], "completion_tokens": say.usage[1], "total_tokens": sum(say.usage)}
        ending.append(head | {"choices": [], "usage": usage})
    return opening, [*ending, "data: [DONE]"]


def _responses(body, say):
    item = {"type": "message", "id": "msg_1", "role": "assistant", "content": []}
    opening = [
        {"type": "response.created", "response": {"id": "resp_1"}},
        {"type": "response.output_item.added", "output_index": 0, "item": item},
        *({"type": "response.output_text.delta", "item_id": "msg_1", "delta": piece} for piece in _pieces(say.text)),
    ]
    response = {"id": "resp_1", "model": body["model"]}
    if say.usage:
        response["usage"] = {
            "input_tokens": say.usage[0],
            "output_tokens": say.usage[1],
            "total_tokens": sum(say.usage),
        }
    if reason := {"cut off": "max_output_tokens", "refused": "content_filter"}.get(say.ended):
        response["incomplete_details"] = {"reason": reason}
    done = item | {"content": [{"type": "output_text", "text": say.text}]}
    return opening, [
        {"type": "response.output_item.done", "output_index": 0, "item": done},
        {"type": "response.incomplete" if reason else "response.completed", "response": response},
    ]


PROTOCOLS = {"/v1/messages": _messages, "/v1/chat/completions": _chat, "/v1/responses": _responses}


def png(width=8, height=8):
    """A picture to put in a prompt."""
    file = io.BytesIO()
    Image.new("RGB", (width, height), "teal").save(file, "PNG")
    return file.getvalue()
