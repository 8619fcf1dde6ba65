"""The size of a tab's page, and how much of it the browser draws."""

from collections.abc import Callable

_ONE_PIXEL = {"x": 0, "y": 0, "width": 1, "height": 1, "scale": 1}


class Viewport:
    """One tab's viewport. `send` runs a DevTools command.

    Real frames go on while a game plays, and in software one with CSS filters can take a second. So unless it is
    `watched`, one pixel is drawn until `draw_all`. The page is laid out at its full size, and cannot tell.
    """

    def __init__(self, send: Callable[..., object], watched: bool) -> None:
        self._send, self._watched = send, watched
        self._size, self._whole = (0, 0), True

    def resize(self, size: tuple[int, int], whole: bool) -> None:
        whole = whole or self._watched
        if (size, whole) == (self._size, self._whole):
            return
        self._size, self._whole = size, whole
        width, height = size
        screen = {"screenWidth": width, "screenHeight": height, "deviceScaleFactor": 1, "mobile": False}
        drawn = {} if whole else {"viewport": _ONE_PIXEL}
        self._send("Emulation.setDeviceMetricsOverride", width=width, height=height, **screen, **drawn)

    def draw_all(self) -> None:
        self.resize(self._size, whole=True)
