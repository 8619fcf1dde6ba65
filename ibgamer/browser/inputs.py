"""Real input: the page says what and when, and the browser itself sends it."""

from collections.abc import Callable
from typing import Any

_MODIFIERS = {"altKey": 1, "ctrlKey": 2, "metaKey": 4, "shiftKey": 8}
# By a MouseEvent's `button`: its name, and its bit in `buttons`.
_BUTTONS = {0: ("left", 1), 2: ("right", 2)}


class RealInput:
    """The keyboard and mouse of one tab. `command` runs a DevTools command, and returns when it has been handled."""

    def __init__(self, command: Callable[..., object]) -> None:
        self._command = command
        self._pressed: list[int] = []
        self._moved = False

    def perform(self, request: list[Any]) -> None:
        """A request of page/input/devices.js. Its last item has the modifier keys."""
        match request:
            case ["key", dict(key), bool(down), dict(held)]:
                text = key["text"] if down else ""
                self._command(
                    "Input.dispatchKeyEvent",
                    type="keyDown" if text else "rawKeyDown" if down else "keyUp",
                    **{name: key[name] for name in ("key", "code", "location")},
                    windowsVirtualKeyCode=key["keyCode"],
                    text=text,
                    autoRepeat=key["repeat"],
                    modifiers=_bits(held),
                )
            case ["move", x, y, dict(held)]:
                self._mouse("mouseMoved", x, y, held, button=_BUTTONS[self._pressed[0]][0] if self._pressed else "none")
            case ["button", 0 | 2 as button, bool(down), x, y, int(count), dict(held)]:
                self._pressed = [other for other in self._pressed if other != button] + [button] * down
                kind = "mousePressed" if down else "mouseReleased"
                self._mouse(kind, x, y, held, button=_BUTTONS[button][0], clickCount=count)

    def reset(self) -> None:
        """Let go of what the last episode held."""
        for button in self._pressed:
            self.perform(["button", button, False, -1, -1, 1, {}])
        if self._moved:
            self.perform(["move", -1, -1, {}])
        self._moved = False

    def _mouse(self, kind: str, x: float, y: float, held: dict[str, bool], **more: object) -> None:
        self._moved, buttons = True, sum(_BUTTONS[button][1] for button in self._pressed)
        state = {"buttons": buttons, "modifiers": _bits(held), "force": bool(buttons) / 2}
        self._command("Input.dispatchMouseEvent", type=kind, x=x, y=y, **state, **more)


def _bits(held: dict[str, bool]) -> int:
    return sum(bit for name, bit in _MODIFIERS.items() if held.get(name))
