"""Trusted input: the page says what and when, and the browser itself sends it."""

from collections.abc import Callable
from typing import Any

_MODIFIERS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}


class Inputs:
    """The keyboard and mouse of one tab. `command` runs a DevTools command, and returns when it has been handled."""

    def __init__(self, command: Callable[..., object]) -> None:
        self._command = command
        self._modifiers = 0
        self._point = {"x": 0, "y": 0}
        self._pressed = False
        self.used = False

    def perform(self, request: list[Any]) -> None:
        """A request of page/input/devices.js."""
        self.used = True
        match request:
            case ["key", dict(key), bool(down)]:
                self._key(key, down)
            case ["move", x, y]:
                self._point = {"x": x, "y": y}
                self._mouse("mouseMoved", button="left" if self._pressed else "none")
            case ["button", bool(down)]:
                self._pressed = down
                self._mouse("mousePressed" if down else "mouseReleased", button="left", clickCount=1)

    def reset(self) -> None:
        """Let go of what the last episode held."""
        if self._pressed:
            self.perform(["button", False])
        if self.used:
            self.perform(["move", -1, -1])
        self._modifiers, self._point, self.used = 0, {"x": 0, "y": 0}, False

    def _key(self, key: dict[str, Any], down: bool) -> None:
        bit = _MODIFIERS.get(key["key"], 0)
        self._modifiers = self._modifiers | bit if down else self._modifiers & ~bit
        text = key["text"] if down else ""
        self._command(
            "Input.dispatchKeyEvent",
            type="keyDown" if text else "rawKeyDown" if down else "keyUp",
            **{name: key[name] for name in ("key", "code", "location")},
            windowsVirtualKeyCode=key["keyCode"],
            text=text,
            modifiers=self._modifiers,
        )

    def _mouse(self, kind: str, **more: object) -> None:
        state = {"buttons": int(self._pressed), "modifiers": self._modifiers, "force": self._pressed / 2}
        self._command("Input.dispatchMouseEvent", type=kind, **self._point, **state, **more)
