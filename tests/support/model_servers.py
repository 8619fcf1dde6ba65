"""A loopback stand-in for model services: Anthropic Messages, and OpenAI chat completions and Responses.

    with ModelServer([Fault(429), "a reply", Say("half a", ended="cut off")]) as server:
        connect("openai", base_url=server.base_url("openai")).ask(prompt, 100)
        assert server.requests[0].text == prompt.text

The script is a list with one step for each request, or a function from a Request to a step. A step is a string, a
Say or a Fault. A request past the end of a list gets status 400.

What Anthropic or OpenAI would refuse of the named model is refused in their words, before the script is asked, and is
listed in `refused`. `local_servers.py` has scripts that behave as Ollama and vLLM do.
"""

import base64
import contextlib
import io
import json
import re
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from PIL import Image

PIECE = 16
CAP_FIELDS = ("max_tokens", "max_completion_tokens", "max_output_tokens")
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
    # a clean but early "eof", "garbage", a "stall" with keep-alives, or Responses' "failed".
    breaks: str | None = None
    calls: tuple[tuple[str, str], ...] = ()  # Tool calls: each one's name, and its arguments as text.
    as_parts: bool = False  # Chat completions' content comes as a list, as Mistral's does.
    fingerprint: str | None = None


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
        return "".join(part.get("text", "") for part in self._parts_from("user"))

    @property
    def parts(self):
        """Those of the system prompt and of the message, in order."""
        return [*_parts(self.body.get("system") or []), *self._parts_from("system", "developer", "user")]

    @property
    def cached(self):
        """The parts up to the last cache breakpoint."""
        marks = [i for i, part in enumerate(self.parts, 1) if {"cache_control", "prompt_cache_breakpoint"} & set(part)]
        return self.parts[: max(marks, default=0)]

    @property
    def cap(self):
        return next(filter(None, map(self.body.get, CAP_FIELDS)), None)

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
        self.requests, self.refused = [], []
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
        if complaint := _complaint(request):
            owner.refused.append(request)
            return self._fail(Fault(400, complaint))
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
        failure = {"code": "server_error", "message": "The model failed to generate a response."}
        broken["failed"] = [{"type": "response.failed", "response": {"id": "resp_1", "error": failure}}]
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


def _complaint(request):
    """What the service that has this model would say against the request."""
    body, model, cap = request.body, request.body["model"], request.cap or 0
    if model.startswith("claude-") and request.path == "/v1/messages":
        most = 64_000 if "-4-5" in model else 128_000
        if cap > most:
            return f"max_tokens: {cap} > {most}, which is the maximum allowed number of output tokens for {model}"
        if "temperature" in body and not re.search("-4-[56]", model):
            return "`temperature` is deprecated for this model."
        if any(not part.get("text", "image").strip() for part in request.parts):
            return "messages: text content blocks must contain non-whitespace text"
    elif model.startswith("gpt-6"):
        if "temperature" in body:
            return "Unsupported parameter: 'temperature' is not supported with this model."
        if request.tools and request.path == "/v1/chat/completions":
            return (
                f"Function tools with reasoning_effort are not supported for {model} in /v1/chat/completions. "
                "To use function tools, use /v1/responses or set reasoning_effort to 'none'."
            )
    elif model.startswith("gpt-4o"):
        if cap > 16_384 and request.path == "/v1/chat/completions":
            return f"max_tokens is too large: {cap}. This model supports at most 16384 completion tokens."
        if any("prompt_cache_breakpoint" in part for part in request.parts):
            return "prompt_cache_breakpoint is not supported on this model"
    return None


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
    head["system_fingerprint"] = say.fingerprint

    def chunk(delta, reason=None):
        if say.as_parts and "reasoning_content" in delta:
            delta = {"content": [{"type": "thinking", "thinking": _parts(delta["reasoning_content"])}]}
        elif say.as_parts and "content" in delta:
            delta = {"content": _parts(delta["content"])}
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
    kind = "refusal" if say.ended == "refused" else "output_text"
    item = {"type": "message", "id": "msg_1", "role": "assistant", "content": []}
    opening = [
        {"type": "response.created", "response": {"id": "resp_1"}},
        {"type": "response.output_item.added", "output_index": 0, "item": item},
        *({"type": f"response.{kind}.delta", "item_id": "msg_1", "delta": piece} for piece in _pieces(say.text)),
    ]
    for index, (name, arguments) in enumerate(say.calls, 1):
        function = {"type": "function_call", "id": f"fc_{index}", "call_id": f"call_{index}", "name": name}
        at = {"output_index": index}
        opening.append({"type": "response.output_item.added", **at, "item": function | {"arguments": ""}})
        opening += [{"type": "response.function_call_arguments.delta", **at, "delta": p} for p in _pieces(arguments)]
        opening.append({"type": "response.output_item.done", **at, "item": function | {"arguments": arguments}})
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
