"""A tab's keyboard and mouse. The page has handled each event before its command returns, so none is a frame late."""

from ibgamer.agent.screen import Point
from ibgamer.browser.tab import Tab
from ibgamer.library.keys import find_key

_MODIFIERS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}


class Devices:
    def __init__(self, tab: Tab, viewport: tuple[int, int]) -> None:
        self._tab, self._viewport = tab, viewport
        self._keys: list[str] = []
        self._point: Point | None = None

    def hold(self, keys: tuple[str, ...], point: Point | None) -> None:
        """Keys go down before the button and come up after it, so that Shift and a click make a Shift-click."""
        if self._point and point != self._point:
            self._mouse("mouseReleased", self._point, button="left", clickCount=1)
        for name in [name for name in reversed(self._keys) if name not in keys]:
            self._keys.remove(name)
            self._key("keyUp", name)
        for name in [name for name in keys if name not in self._keys]:
            self._keys.append(name)
            self._key("keyDown", name)
        if point and point != self._point:
            self._mouse("mouseMoved", point)
            self._mouse("mousePressed", point, button="left", buttons=1, clickCount=1)
        self._point = point

    @property
    def _modifiers(self) -> int:
        return sum({_MODIFIERS.get(find_key(name).key, 0) for name in self._keys})

    def _key(self, kind: str, name: str) -> None:
        key = find_key(name)
        types = kind == "keyDown" and not self._modifiers & ~_MODIFIERS["Shift"]
        self._tab.command(
            "Input.dispatchKeyEvent",
            type=kind,
            key=key.key,
            code=key.code,
            windowsVirtualKeyCode=key.key_code,
            location=key.location,
            text=key.text if types else "",
            modifiers=self._modifiers,
        )

    def _mouse(self, kind: str, point: Point, **details: object) -> None:
        x, y = (min(round(fraction * size), size - 1) for fraction, size in zip(point, self._viewport, strict=True))
        self._tab.command("Input.dispatchMouseEvent", type=kind, x=x, y=y, modifiers=self._modifiers, **details)
