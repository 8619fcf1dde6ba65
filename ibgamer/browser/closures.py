"""Opens a page's closures with the debugger, for page/perception/closures.js. No script is rewritten."""

import contextlib
from collections.abc import Callable

from ibgamer.browser.debugger import Debugger
from ibgamer.browser.pipe import Message, Pipe, RefusedError

_GROUP = "closures"
_INTERNALS = ("[[Scopes]]", "[[TargetFunction]]", "[[BoundThis]]")
# A function that is made while another is paused keeps that one's scopes, after the debugger has gone.
_KEEP_SCOPE = "__ibgamerClosures.answer((__ibgamerSource) => eval(__ibgamerSource))"


class Closures:
    """Answers the page's questions about the functions in `__ibgamerClosures.asked`."""

    def __init__(self, pipe: Pipe, session: str, command: Callable[..., Message], debugger: Debugger) -> None:
        self._pipe, self._session, self._command, self._debugger = pipe, session, command, debugger

    def answer(self, question: str) -> None:
        asked = self._command("Runtime.evaluate", expression="__ibgamerClosures.asked", objectGroup=_GROUP)["result"]
        items = self._command("Runtime.getProperties", objectId=asked["objectId"], ownProperties=True)["result"]
        functions = [item["value"]["objectId"] for item in items if item["name"].isdigit()]
        if question == "internals":
            self._send_internals(asked["objectId"], functions)
        else:
            self._send_evaluators(functions)
        self._send("Runtime.releaseObjectGroup", objectGroup=_GROUP)

    def _send_internals(self, array: str, functions: list[str]) -> None:
        """For each function: copies of its scopes or, if it is a bound one, its target and its `this`."""
        arguments = []
        for function in functions:
            found = self._command("Runtime.getProperties", objectId=function, ownProperties=True)
            ids = {each["name"]: each["value"].get("objectId") for each in found.get("internalProperties", ())}
            arguments += [{"objectId": ids[name]} if ids.get(name) else {} for name in _INTERNALS]
        hand_over = "(...values) => __ibgamerClosures.answer(values)"
        self._command("Runtime.callFunctionOn", objectId=array, functionDeclaration=hand_over, arguments=arguments)

    def _send_evaluators(self, functions: list[str]) -> None:
        """For each function, an `eval` in its scope. It is called, and stopped before its first statement."""

        def on_pause(paused: Message) -> None:
            frame = paused["callFrames"][0]["callFrameId"]
            # Chromium lets `resume` overtake other commands, so this one's answer is awaited.
            with contextlib.suppress(RefusedError):
                self._command("Debugger.evaluateOnCallFrame", callFrameId=frame, expression=_KEEP_SCOPE, silent=True)
            self._send("Debugger.resume", terminateOnResume=True)

        with self._debugger.pausing(on_pause):
            breakpoints = []
            for index, function in enumerate(functions):
                # The call is refused when it is stopped, and the breakpoint if the function has no source.
                with contextlib.suppress(RefusedError):
                    breakpoints.append(self._command("Debugger.setBreakpointOnFunctionCall", objectId=function))
                    self._command("Runtime.evaluate", expression=f"__ibgamerClosures.call({index})", silent=True)
            for each in breakpoints:
                self._command("Debugger.removeBreakpoint", breakpointId=each["breakpointId"])

    def _send(self, method: str, **params: object) -> None:
        self._pipe.send(method, params, self._session)
