"""One tab: loads a game with our script in it, calls that script, and is wiped between episodes."""

import base64
import contextlib
import json
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from ibgamer.browser.closures import Closures
from ibgamer.browser.debugger import Debugger, deadline_after
from ibgamer.browser.inputs import RealInput
from ibgamer.browser.pipe import Message, Pipe, RefusedError
from ibgamer.browser.profiler import Profiler
from ibgamer.browser.requests import Requests
from ibgamer.browser.script import page_script, worker_script
from ibgamer.browser.site import Site
from ibgamer.browser.stacks import describe_stack
from ibgamer.browser.viewport import Viewport
from ibgamer.browser.watchdog import RunawayError, Watchdog
from ibgamer.errors import BrowserError, FreezeError, GameError, OutOfTimeError, PolicyError

_BLAME_TIMEOUT_S = 2
# What a page can store. "all" also opens databases that no page of ours can write to, which takes longer than a load.
_STORAGE_TYPES = "cookies,local_storage,indexeddb,cache_storage,file_systems,storage_buckets"


class PageFailure(Exception):
    """Our script in the page gave up. `kind` says whose fault it is: see page/failure.js."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__("".join(char if char.isprintable() else " " for char in message[:600]))
        self.kind = kind


class Tab:
    """A page in a browser context of its own, which plays one episode after another.

    It is `watched` if it has a window, or will be asked for many screenshots.
    """

    def __init__(self, pipe: Pipe, watched: bool) -> None:
        self._pipe = pipe
        self.context = pipe.call("Target.createBrowserContext")["browserContextId"]
        page = {"url": "about:blank", "browserContextId": self.context}
        self.target = pipe.call("Target.createTarget", page)["targetId"]
        self._session = pipe.call("Target.attachToTarget", {"targetId": self.target, "flatten": True})["sessionId"]
        self._starter: str | None = None
        self._warm_loads = self._visits = 0
        self._sounds: Message = {}
        self._viewport = Viewport(self.send, watched)
        self._touch = False
        self._crash: str | None = None
        self.watchdog = Watchdog(pipe.processes)
        self.requests = Requests(pipe, self._session)
        self.debugger = Debugger(pipe, self._session)
        self.profiler = Profiler(self.command, self.debugger)
        self._site: Site | None = None
        self._inputs = RealInput(self.command)
        self._workers: list[str] = []
        self.episodes = 0

        pipe.listeners[self._session, "Page.javascriptDialogOpening"] = self._accept_dialog
        self._watch_workers(self._session)
        self.send("Page.enable")
        self.send("Page.setBypassCSP", enabled=True)
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)
        self.send("Emulation.setTimezoneOverride", timezoneId="UTC")
        self.send("Emulation.setLocaleOverride", locale="en-US")

    def send(self, method: str, **params: Any) -> None:
        """A DevTools command whose answer does not matter. Commands run in the order sent."""
        self._pipe.send(method, params, self._session)

    def command(self, method: str, **params: Any) -> Message:
        """A DevTools command's result."""
        self.watchdog.heard()
        try:
            return self._pipe.call(method, params, self._session, self._watch)
        except RunawayError as runaway:
            raise self._stop_runaway(runaway) from None
        except OutOfTimeError:
            self._pipe.close()  # The page may never return.
            raise

    def suits(self, site: Site, touch: bool) -> bool:
        """Whether it can play this game. A tab that has had a touch screen does not get its mouse back."""
        return (touch or not self._touch) and not self.requests.keeps_media_of_another(site)

    def open(self, site: Site, viewport: tuple[int, int], config: Message) -> None:
        """Load the game as if for the first time. Its clock stands still until it is called."""
        self._clear_last_episode(site)
        self.requests.serve(site)
        self._site = site
        self.episodes += 1
        self.watchdog.strict = False
        # The browser aims real input by what it has drawn.
        self._viewport.resize(viewport, whole=config["input"] == "trusted")
        if config["touch"] and not self._touch:
            self._touch = True
            self.send("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self._configure({"sounds": self._sounds, "warmLoads": self._warm_loads} | config)
        self.visit(site.url)
        self.watchdog.strict = config["policy"] is not None

    def visit(self, url: str) -> None:
        """Go on to another page, keeping what the game has stored."""
        if urlsplit(url).scheme not in ("http", "https"):
            raise GameError(f"The game tried to go to {url!r:.100}, which is not a web page.")
        self._visits += 1
        if "#" in url:
            self.command("Page.navigate", url="about:blank")  # Or it may only scroll.
        if error := self.command("Page.navigate", url=url).get("errorText"):
            raise GameError(f"{url} would not load ({error}). Check the address, and that its server is running.")

    def call(self, name: str, *args: object) -> Any:
        """Run one of the commands of page/main.js."""
        source = f"__ibgamer.call({json.dumps(name)}, {json.dumps(args)})"
        while (answer := json.loads(self.evaluate(source))).keys() & {"busy", "input", "closures"}:
            source = "__ibgamer.poll()" if "busy" in answer else "__ibgamer.resume()"
            if "input" in answer:
                self._inputs.perform(answer["input"])
            elif "closures" in answer:
                Closures(self._pipe, self._session, self.command, self.debugger).answer(answer["closures"])
        if "failure" in answer:
            raise PageFailure(answer["failure"], answer["message"])
        return answer["value"]

    def evaluate(self, source: str) -> Any:
        """The value of a JavaScript expression in the page."""
        try:
            reply = self.command("Runtime.evaluate", expression=source, awaitPromise=True, returnByValue=True)
        except RefusedError as error:
            self._watch()
            raise PageFailure("game", f"its page went away ({error})") from None
        if details := reply.get("exceptionDetails"):
            raise PageFailure("game", details.get("exception", {}).get("description", details["text"]))
        return reply["result"].get("value")

    def screenshot(self, kind: str = "png") -> bytes:
        """The viewport as a "png" or a "jpeg"."""
        self._viewport.draw_all()
        return base64.b64decode(self.command("Page.captureScreenshot", format=kind, optimizeForSpeed=True)["data"])

    def loaded_images(self, names: Sequence[str]) -> dict[str, bytes]:
        """The content of those image files that the browser still holds, by the ends of their paths."""
        images, trees = {}, [self.command("Page.getResourceTree")["frameTree"]]
        for tree in trees:
            trees += tree.get("childFrames", ())
            for url in (each["url"] for each in tree["resources"] if each["type"] == "Image"):
                for name in (name for name in names if urlsplit(url).path.endswith(f"/{name}")):
                    with contextlib.suppress(RefusedError, ValueError):
                        found = self.command("Page.getResourceContent", frameId=tree["frame"]["id"], url=url)
                        images[name] = base64.b64decode(found["content"])
        return images

    def crashed(self, status: str) -> None:
        self._crash = status

    def close(self) -> None:
        self._stop_listening([self._session, *self._workers])
        self._pipe.call("Target.disposeBrowserContext", {"browserContextId": self.context})

    def _configure(self, config: Message) -> None:
        """Have each new document start our script, which stays installed, with this episode's settings."""
        if self._starter:
            self.send("Page.removeScriptToEvaluateOnNewDocument", identifier=self._starter)
        else:
            self.send("Page.addScriptToEvaluateOnNewDocument", source=page_script())
        source = f"window.__ibgamerStart?.(JSON.parse({json.dumps(json.dumps(config))}))"
        self._starter = self.command("Page.addScriptToEvaluateOnNewDocument", source=source)["identifier"]

    def _clear_last_episode(self, site: Site) -> None:
        """Leave only what saves time and changes nothing: the game's scripts, and the lengths of its sounds."""
        if not self.requests.origins:
            return
        self._inputs.reset()
        self._stop_listening(self._workers)
        self._workers = []
        self.send("Page.resetNavigationHistory")
        reply = self.command("Runtime.evaluate", expression="window.__ibgamer?.endEpisode()")
        for origin in self.requests.origins:
            self.command("Storage.clearDataForOrigin", origin=origin, storageTypes=_STORAGE_TYPES)
        reusable = json.loads(reply["result"].get("value") or "{}") if self.requests.keeps_scripts_of(site) else {}
        self._sounds = reusable.get("sounds", {})
        self._warm_loads += 1
        if not reusable.get("warm") or self._visits > 1 or self.profiler.enabled:
            for disabled in (True, False):  # This empties the renderer's memory cache.
                self.send("Network.setCacheDisabled", cacheDisabled=disabled)
            self.requests.forget_scripts()
            self._warm_loads = 0
        self._visits = 0

    def _stop_listening(self, sessions: list[str]) -> None:
        for key in [key for key in self._pipe.listeners if key[0] in sessions]:
            del self._pipe.listeners[key]

    def _watch_workers(self, session: str) -> None:
        """Each worker that `session` starts then waits for our script."""
        self._pipe.listeners[session, "Target.attachedToTarget"] = self._start_worker
        attach = {"autoAttach": True, "waitForDebuggerOnStart": True, "flatten": True, "filter": [{"type": "worker"}]}
        self._pipe.send("Target.setAutoAttach", attach, session)

    def _start_worker(self, attached: Message) -> None:
        session = attached["sessionId"]
        self._workers.append(session)
        self._watch_workers(session)

        def install(_: Message) -> None:
            for source in (self.requests.socket_script, worker_script()):
                self._pipe.send("Runtime.evaluate", {"expression": source}, session)
            self._pipe.send("Debugger.disable", None, session)

        # A worker has no timers, fetch and the like until its script is about to run.
        self._pipe.listeners[session, "Debugger.paused"] = install
        self._pipe.send("Debugger.enable", None, session)
        self._pipe.send("Debugger.setInstrumentationBreakpoint", {"instrumentation": "beforeScriptExecution"}, session)
        self._pipe.send("Runtime.runIfWaitingForDebugger", None, session)

    def _accept_dialog(self, _: Message) -> None:
        self.send("Page.handleJavaScriptDialog", accept=True)

    def _watch(self) -> None:
        if self._crash is None:
            return self.watchdog.check()
        self._pipe.close()
        if self._crash == "killed":
            raise BrowserError("The browser's page was killed in the middle of play. Run this again.")
        if self.watchdog.strict:
            raise PolicyError("The extractor crashed the page, most likely by running out of memory.")
        raise GameError("The game crashed its page, most likely by running out of memory.")

    def _stop_runaway(self, runaway: RunawayError) -> Exception:
        """Stop the page's script to see whose it was. The browser is not used again."""
        frames = self.debugger.running_stack()
        check_deadline, in_policy = deadline_after(_BLAME_TIMEOUT_S), self.watchdog.strict
        if in_policy and not runaway.memory:
            with contextlib.suppress(BrowserError):
                self._pipe.call("Runtime.terminateExecution", None, self._session, check_deadline)
                asked = {"expression": "__ibgamer.activity.inPolicy"}
                in_policy = self._pipe.call("Runtime.evaluate", asked, self._session, check_deadline)["result"].get(
                    "value"
                )
        self._pipe.close()
        if in_policy:
            return PolicyError(f"The extractor {runaway}, and was stopped.")
        stack = self._site.sources.original(frames) if self._site else ()
        return FreezeError(f"The game's page {runaway}, and was stopped.{describe_stack(stack)}", stack)
