"""The web UI's Starlette app. Each route is a plain function, whose annotations pydantic checks."""

import dataclasses
import json
import mimetypes
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jinja2
import pydantic
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from ibgamer.errors import IbgamerError, InputError
from ibgamer.ui import (
    adding,
    adding_preview,
    adding_showing,
    agents,
    library,
    time_lapse,
    training,
    training_runs,
    watching,
    worlds,
)
from ibgamer.ui.app_state import AppState, read_task, status, stop_task
from ibgamer.ui.guard import Guard
from ibgamer.ui.wording import in_page_words

MAX_BODY_BYTES = 100_000

_HERE = Path(__file__).parent
_CHECKS = pydantic.ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False)
_FAULTS = {"string_pattern_mismatch": "has characters that it cannot have", "missing_argument": "fill this in"}


class JsonRoute(Route):
    """A route that calls `function` with the AppState and the query's or JSON body's fields, and answers in JSON."""

    def __init__(self, method: str, path: str, function: Callable[..., object]) -> None:
        super().__init__(path, self._respond, methods=[method])
        self.method, self.function = method, pydantic.validate_call(config=_CHECKS)(function)

    async def _respond(self, request: Request) -> Response:
        fields = await _body(request) if self.method == "POST" else dict(request.query_params)
        answer = await run_in_threadpool(lambda: self.function(request.app.state.ibgamer, **fields))
        return answer if isinstance(answer, Response) else _json(answer)


API_ROUTES = [
    JsonRoute("GET", "/api/status", status),
    JsonRoute("GET", "/api/task", read_task),
    JsonRoute("GET", "/api/games", library.games),
    JsonRoute("GET", "/api/game", library.describe),
    JsonRoute("GET", "/api/thumbnail", library.thumbnail),
    JsonRoute("GET", "/api/packs/repo", library.default_repo),
    JsonRoute("GET", "/api/packs/preview", library.preview),
    JsonRoute("GET", "/api/add/known", adding.known),
    JsonRoute("GET", "/api/train/coders", training.coders),
    JsonRoute("GET", "/api/train/last", training_runs.last_run),
    JsonRoute("GET", "/api/train/runs", training_runs.runs),
    JsonRoute("GET", "/api/train/run", training_runs.read),
    JsonRoute("GET", "/api/train/discovery", training_runs.discovery),
    JsonRoute("GET", "/api/world/choices", worlds.choices),
    JsonRoute("GET", "/api/world/inspect", worlds.inspect),
    JsonRoute("GET", "/api/agent/runs", agents.runs),
    JsonRoute("GET", "/api/agent/log", agents.read),
    JsonRoute("GET", "/api/agent/picture", agents.picture),
    JsonRoute("POST", "/api/task/stop", stop_task),
    JsonRoute("POST", "/api/game/use", library.use),
    JsonRoute("POST", "/api/game/measure", library.measure),
    JsonRoute("POST", "/api/packs/browse", library.browse),
    JsonRoute("POST", "/api/packs/download", library.download),
    JsonRoute("POST", "/api/packs/install", library.install),
    JsonRoute("POST", "/api/add/open", adding.open_page),
    JsonRoute("POST", "/api/add/try", adding.try_start),
    JsonRoute("POST", "/api/add/settle", adding.settle_start),
    JsonRoute("POST", "/api/add/showing", adding_showing.start),
    JsonRoute("POST", "/api/add/showing/input", adding_showing.send_input),
    JsonRoute("POST", "/api/add/showing/use", adding_showing.use),
    JsonRoute("POST", "/api/add/preview", adding_preview.start),
    JsonRoute("POST", "/api/add/preview/steer", adding_preview.steer),
    JsonRoute("POST", "/api/add/finish", adding.finish),
    JsonRoute("POST", "/api/watch", watching.start),
    JsonRoute("POST", "/api/watch/steer", watching.steer),
    JsonRoute("POST", "/api/train", training.start),
    JsonRoute("POST", "/api/train/time-lapse", time_lapse.start),
    JsonRoute("POST", "/api/distil", training.distill),
    JsonRoute("POST", "/api/world", worlds.start),
    JsonRoute("POST", "/api/world/steer", worlds.steer),
]


def make_app(state: AppState, host: str, token: str | None) -> ASGIApp:
    # Windows takes this from its registry, where it is often text/plain, and a browser then refuses the module.
    mimetypes.add_type("text/javascript", ".js")
    pages = jinja2.Environment(loader=jinja2.FileSystemLoader(_HERE / "pages"), autoescape=True)
    index = Route("/", lambda _: HTMLResponse(pages.get_template("index.html").render()))
    app = Starlette(
        routes=[index, Mount("/static", StaticFiles(directory=_HERE / "static")), *API_ROUTES],
        exception_handlers={pydantic.ValidationError: _error_response, IbgamerError: _error_response},
    )
    app.state.ibgamer = state
    return Guard(app, host, token)


def _error_response(_: Request, error: Exception) -> Response:
    if isinstance(error, pydantic.ValidationError):
        first = error.errors()[0]
        fault = _FAULTS.get(first["type"], first["msg"])
        error = InputError(f"{'.'.join(map(str, first['loc']))}: {fault.replace('Input ', '')}.")
    return _json({"error": in_page_words(str(error))}, 400 if isinstance(error, InputError) else 500)


async def _body(request: Request) -> dict[str, Any]:
    # No form on another site can send this type, even in a browser that leaves out Origin.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise InputError("Send application/json.")
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_BODY_BYTES:
            raise InputError(f"That is more than the limit of {MAX_BODY_BYTES:,} bytes. Shorten it.")
    return pydantic.TypeAdapter(dict[str, Any]).validate_json(body)


def _json(content: object, status: int = 200) -> Response:
    """As ASCII, since a page's text may hold half a character, which UTF-8 cannot."""
    return Response(json.dumps(content, default=_plain), status, media_type="application/json")


def _plain(value: object) -> object:
    if isinstance(value, pydantic.BaseModel):
        return value.model_dump()
    return vars(value) if dataclasses.is_dataclass(value) else str(value)
