"""The server's routes. Each is a plain function, whose annotations check what the page sent."""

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
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from ibgamer.errors import IbgamerError, InputError
from ibgamer.ui import adding, agents, library, training, watching, worlds
from ibgamer.ui.app_state import AppState, read_task, status, stop_task
from ibgamer.ui.guard import Guard

MAX_BODY_BYTES = 100_000

_HERE = Path(__file__).parent
_CHECKS = pydantic.ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False)

Call = Callable[..., object]

_READS: dict[str, Call] = {
    "status": status,
    "task": read_task,
    "games": library.games,
    "game": library.describe,
    "thumbnail": library.thumbnail,
    "packs/repo": library.default_repo,
    "packs/preview": library.preview,
    "train/coders": training.coders,
    "train/last": training.last_run,
    "world/choices": worlds.choices,
    "world/inspect": worlds.inspect,
    "agent/runs": agents.runs,
    "agent/log": agents.read,
    "agent/picture": agents.picture,
}
_CHANGES: dict[str, Call] = {
    "task/stop": stop_task,
    "game/use": library.use,
    "packs/browse": library.browse,
    "packs/download": library.download,
    "packs/install": library.install,
    "add/open": adding.open_page,
    "add/try": adding.try_start,
    "add/settle": adding.settle_start,
    "add/finish": adding.finish,
    "watch": watching.start,
    "watch/steer": watching.steer,
    "train": training.start,
    "distil": training.distill,
    "world": worlds.start,
    "world/steer": worlds.steer,
}


def make_app(app: AppState, host: str, token: str | None) -> ASGIApp:
    # Windows takes this from its registry, where it is often text/plain, and a browser then refuses the module.
    mimetypes.add_type("text/javascript", ".js")
    pages = jinja2.Environment(loader=jinja2.FileSystemLoader(_HERE / "pages"), autoescape=True)
    routes: list[BaseRoute] = [
        Route("/", lambda _: HTMLResponse(pages.get_template("index.html").render())),
        Mount("/static", StaticFiles(directory=_HERE / "static")),
        *(_route(app, "GET", path, call) for path, call in _READS.items()),
        *(_route(app, "POST", path, call) for path, call in _CHANGES.items()),
    ]
    return Guard(Starlette(routes=routes), host, token)


def _route(app: AppState, method: str, path: str, call: Call) -> Route:
    checked = pydantic.validate_call(config=_CHECKS)(call)

    async def endpoint(request: Request) -> Response:
        try:
            arguments = await _body(request) if method == "POST" else dict(request.query_params)
            answer = await run_in_threadpool(lambda: checked(app, **arguments))
        except pydantic.ValidationError as error:
            first = error.errors()[0]
            fault = "has characters that it cannot have" if "pattern" in first["type"] else first["msg"]
            return _json({"error": f"{'.'.join(map(str, first['loc']))}: {fault.replace('Input ', '')}."}, 400)
        except IbgamerError as error:
            return _json({"error": str(error)}, 400 if isinstance(error, InputError) else 500)
        return answer if isinstance(answer, Response) else _json(answer)

    return Route(f"/api/{path}", endpoint, methods=[method])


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
