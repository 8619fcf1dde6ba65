"""All that the pinned tests take from ibgamer's insides. When the package moves, only this file follows it."""

from contextlib import contextmanager
from unittest import mock

from ibgamer.runtime import Options, Pool


@contextmanager
def one_browser():
    """Every command and function plays in the same browser, so each must be given one worker. This only saves time."""
    with Pool(Options(workers=1, offline=True)) as pool:
        browser = pool._browser()
        with mock.patch.object(Pool, "_browser", lambda _: browser):
            yield


def ui_routes():
    """The function behind each method and path. Its parameters after the first are those of the request."""
    from ibgamer.ui.app import API_ROUTES

    return {f"{route.method} {route.path}": route.function for route in API_ROUTES}
