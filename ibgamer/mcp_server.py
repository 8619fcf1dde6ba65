"""Offers an MCP client the tools to play a game, and a coder's: `brief`, those of the workbench, and `submit`."""

import asyncio
import functools
import inspect
import json
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict, replace
from typing import Annotated, Any, TypeVar

from mcp.server.mcpserver import Context, Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from ibgamer.agent.executor import MoveExecutor
from ibgamer.agent.moves import GameControls, KeySpec
from ibgamer.agent.opening import Target, open_screen
from ibgamer.agent.pictures import PictureOptions
from ibgamer.agent.screen import Screen
from ibgamer.briefing import gather, write_brief
from ibgamer.errors import IbgamerError, InputError, suggestion
from ibgamer.library.registry import find_game, game_files
from ibgamer.runtime import Options, Pool, make_plan
from ibgamer.training.draft import Draft
from ibgamer.training.evaluator import PRACTICE
from ibgamer.training.gate import Candidate
from ibgamer.training.options import parent_of
from ibgamer.training.submitting import TUNING_SECONDS, Submission
from ibgamer.training.workbench import TOOLS, Workbench

Result = TypeVar("Result")
# Not tuples, whose schema has `prefixItems` and no `items`: VS Code and OpenAI refuse a tool with such an array.
Point = Annotated[list[float], Field(min_length=2, max_length=2)]
Box = Annotated[list[float], Field(min_length=4, max_length=4)]

_DRAFT_ARGUMENTS = "extractor (JavaScript) and rules (YAML) replace those of your draft, which is kept between calls."
_HOW_TO_WORK = (
    "Give your two blocks to the play tool, without their fences. Study how they lose with inspect, try_action and "
    "find_rescue, mend them, and then submit."
)


class McpTools:
    """The tools, whose docstrings are what the client's model reads. A client may name only library games and the
    `given` one, so a page's text cannot lead it anywhere else."""

    def __init__(self, options: Options, given: str | None = None) -> None:
        self._options, self._given = options, given
        # A screen must be used on the thread that opened it.
        self._thread = ThreadPoolExecutor(1, "ibgamer-mcp")
        self._loop: asyncio.AbstractEventLoop | None = None
        self._open = ExitStack()
        self._target: Target | None = None
        self._screen: Screen | None = None
        self._drafts: dict[str, Draft] = {}
        self._workbench: tuple[object, Pool, Workbench] | None = None

    @property
    def games(self) -> list[str]:
        return list(dict.fromkeys([*filter(None, [self._given]), *game_files()]))

    def observe(
        self,
        game: str | None = None,
        seed: int | None = None,
        crop: Box | None = None,
        size: int | None = None,
        contrast: float | None = None,
    ) -> list[str | Image]:
        """Take a screenshot. The game stands still until you move. Naming a game or a seed starts a new episode.

        crop is left, top, right and bottom, in fractions of the screen; size is the longer side in pixels; a contrast
        of 2 doubles it.
        """
        try:
            picture_options = PictureOptions().zoomed({"crop": crop, "size": size, "contrast": contrast})
        except ValueError as error:
            raise InputError(str(error)) from None
        screen = self._begin(game, seed) if game or seed is not None else self._playing()
        return _shown(screen, picture_options, {"goal": screen.about.goal, "actions": dict(screen.about.actions)})

    def move(
        self,
        action: str | None = None,
        keys: list[KeySpec | str] | None = None,
        click: Point | None = None,
        ms: float | None = None,
        right_click: list[float] | None = None,
        drag: list[list[float]] | None = None,
        move_by: list[float] | None = None,
        wheel: float | None = None,
    ) -> list[str | Image]:
        """Make one move, and get a screenshot. Everything in it starts together; with only ms, wait.

        action is one that observe lists. A key is a character or a name such as Space or ArrowLeft, and may say when it
        goes down (at) and for how long (ms). click is x and y in fractions of the screen. ms is game time, up to 10000.
        right_click is a point like click, and drag is two. move_by (right, down) and wheel (down) are in pixels.
        """
        screen = self._playing()
        if screen.status.ended:
            raise InputError("The episode has ended. Call observe with a seed to start another.")
        strokes = [key if isinstance(key, str) else key.model_dump() for key in keys or ()]
        mouse = {"click": click, "right_click": right_click, "drag": drag, "move_by": move_by, "wheel": wheel}
        move = GameControls(screen.about).parse({"action": action, "keys": strokes, "ms": ms, **mouse})
        MoveExecutor(screen).execute(move)
        return _shown(screen, PictureOptions(), {"moved": move.label})

    def brief(self, game: str | None = None, parent: int | None = None) -> list[str | Image]:
        """All that you need to write or improve a game's policy. parent is by default the active version."""
        found = find_game(self._name(game))
        plan, version = make_plan(found, "random"), parent_of(found, parent)
        with Pool(self._options) as pool:
            evidence = gather(pool, plan.with_policy(version.policy, version.number) if version else plan, PRACTICE)
        prompt = write_brief(evidence).prompt
        text = f"{prompt.system}\n\n{prompt.text}\n\n{_HOW_TO_WORK}"
        return [text, *(Image(data=png, format="png") for png in prompt.images)]

    def submit(
        self,
        game: str | None = None,
        extractor: str | None = None,
        rules: str | None = None,
        why: str = "",
        parent: int | None = None,
        tune: bool = True,
        *,
        context: Context[Any, Any],
    ) -> dict[str, Any]:
        """Put a policy through the tuner and the gate, in a minute or more. It is kept only if it plays better.

        extractor is JavaScript and rules is YAML, as text. One that is left out is your draft's, or else the parent's.
        """
        found = find_game(name := self._name(game))
        version = parent_of(found, parent)
        draft = self._drafts.get(name, Draft()).revised(Draft(extractor, rules))
        candidate = Candidate(draft.policy(found, version.policy if version else None), "mcp", why[:2000])
        with Pool(self._options) as pool:
            submission = Submission(pool, make_plan(found, "random"), candidate, self._reporter(context))
            verdict = submission.run(version, TUNING_SECONDS * tune)
        if verdict.kept:
            self._drafts.pop(name, None)
        return {"kept": verdict.kept} | asdict(verdict)

    def workbench_tool(self, tool: str) -> Callable[..., list[str | Image]]:
        """One of the workbench's tools, which also takes the game and a new draft."""

        def run(
            *,
            game: str | None = None,
            extractor: str | None = None,
            rules: str | None = None,
            parent: int | None = None,
            **arguments: Any,
        ) -> list[str | Image]:
            workbench = self._workbench_for(name := self._name(game), parent)
            workbench.draft = self._drafts[name] = self._drafts.get(name, Draft()).revised(Draft(extractor, rules))
            finding = getattr(workbench, tool)(**arguments)
            return [finding.text, *([Image(data=finding.image, format="png")] if finding.image else [])]

        method = getattr(Workbench, tool)
        _, *own = inspect.signature(method).parameters.values()
        *shared, _ = inspect.signature(run).parameters.values()
        run.__name__, run.__doc__ = tool, f"{inspect.getdoc(method)}\n\n{_DRAFT_ARGUMENTS}"
        vars(run)["__signature__"] = inspect.Signature([*own, *shared])
        return run

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._open.close()
        if self._workbench:
            self._workbench[1].close()

    def threaded(self, tool: Callable[..., Result]) -> Callable[..., Awaitable[Result]]:
        """A tool as the server calls it: on the screen's thread, with our errors as MCP's."""

        @functools.wraps(tool)
        async def call(**arguments: Any) -> Result:
            self._loop = asyncio.get_running_loop()
            try:
                return await asyncio.wrap_future(self._thread.submit(tool, **arguments))
            except IbgamerError as error:
                raise ToolError(str(error)) from None

        return call

    def _reporter(self, context: Context[Any, Any]) -> Callable[[str], None]:
        """Tells the client each new stage, with the seconds so far as its progress."""
        began, last = time.monotonic(), [""]

        def report(stage: str) -> None:
            if stage != last[0] and self._loop:
                last[0] = stage
                sending = context.report_progress(time.monotonic() - began, message=stage)
                asyncio.run_coroutine_threadsafe(sending, self._loop)

        return report

    def _name(self, game: str | None) -> str:
        name = game or (self._target.name if self._target else self._given)
        known = {each.casefold(): each for each in self.games}
        if name is None or name.casefold() not in known:
            raise InputError(
                f"{f'Unknown game {name!r:.60}' if name else 'Name a game'}. {suggestion(name or '', self.games)}"
            )
        return known[name.casefold()]

    def _workbench_for(self, name: str, parent: int | None) -> Workbench:
        """The last one, with its browsers and its episodes, unless the game or the parent is another."""
        game = find_game(name)
        version = parent_of(game, parent)
        key = (game.file, game.definition, version and version.policy.hash)
        if not self._workbench or self._workbench[0] != key:
            if self._workbench:
                self._workbench[1].close()
            pool, plan = Pool(self._options), make_plan(game, "random")
            self._workbench = key, pool, Workbench(pool, plan.with_policy(version.policy if version else None))
        return self._workbench[2]

    def _playing(self) -> Screen:
        return self._screen or self._begin(None, None)

    def _begin(self, game: str | None, seed: int | None) -> Screen:
        target = Target(self._name(game)) if seed is None else Target(self._name(game), seed)
        with ExitStack() as opened:
            screen = opened.enter_context(
                open_screen(opened.enter_context(Pool(replace(self._options, workers=1))), target)
            )
            self._open.close()
            self._open, self._target, self._screen = opened.pop_all(), target, screen
        return screen


def _shown(screen: Screen, picture_options: PictureOptions, facts: dict[str, Any]) -> list[str | Image]:
    status = screen.status
    standing = {"game_ms": round(status.game_ms), "score": status.score, "ended": status.ended}
    document = {"game": screen.about.id, **facts, **standing} | ({"notice": status.notice} if status.notice else {})
    return [json.dumps(document), Image(data=picture_options.apply(screen.look()), format="png")]


def make_server(tools: McpTools) -> MCPServer[Any]:
    usage = "Play browser games with observe and move, or write a policy: brief, then play, then submit."
    instructions = f"{usage} Games: {json.dumps(tools.games)}"
    server: MCPServer[Any] = MCPServer("ibgamer", instructions=instructions, log_level="WARNING")
    showing: list[Callable[..., list[str | Image]]] = [tools.observe, tools.move, tools.brief]
    for tool in (*showing, *map(tools.workbench_tool, TOOLS)):
        server.tool(structured_output=False)(tools.threaded(tool))
    server.tool()(tools.threaded(tools.submit))
    return server
