"""A running browser that keeps its tabs warm."""

from collections.abc import Callable
from pathlib import Path

from ibgamer import settings
from ibgamer.browser.desktop import DESKTOP_FLAGS, DESKTOP_SETTINGS, desktop_commands
from ibgamer.browser.finding import is_root
from ibgamer.browser.options import Options
from ibgamer.browser.pipe import Message, Pipe
from ibgamer.browser.tab import Tab
from ibgamer.errors import BrowserError
from ibgamer.scratch import ScratchFolder

# A renderer frees little between pages, so a tab is replaced before it grows large.
EPISODES_PER_TAB = 100
TAB_MEMORY_GB = 0.7
APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")

_FEATURES_OFF = (
    "BackForwardCache,RenderDocument,ProactivelySwapBrowsingInstance,IsolateOrigins,HttpsUpgrades,PaintHolding,"
    "SpareRendererForSitePerProcess,Translate,MediaRouter,OptimizationHints,AutofillServerCommunication,"
    "IsolateSandboxedIframes,OriginKeyedProcessesByDefault"
)
# Every episode is a new page that is compiled afresh and lasts about a second. The last compiler tier does not pay back
# in that time, and its threads and the collector's hold up decisions on a machine with few cores.
_V8_FLAGS = (
    "--max-old-space-size=1024 --min-semi-space-size=16 --no-parallel-scavenge "
    "--always-sparkplug --no-turbofan --concurrent-maglev-max-threads=1"
)
_FLAGS = (
    *("--remote-debugging-pipe", "--no-startup-window", "--no-first-run", "--no-default-browser-check"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-extensions"),
    *("--disable-default-apps", "--disable-breakpad", "--disable-field-trial-config", "--disable-quic", "--no-pings"),
    *(
        "--password-store=basic",
        "--use-mock-keychain",
        "--disable-dev-shm-usage",
        f"--disable-features={_FEATURES_OFF}",
    ),
    # On Windows, Chrome in an administrator's shell and Edge in a compatibility mode relaunch, without our pipe.
    *("--do-not-de-elevate", "--edge-skip-compat-layer-relaunch"),
    # Frames of other origins stay in the page's process, where our script and our network rules reach them.
    "--disable-site-isolation-trials",
    # In a new tab our script would otherwise wait for the page's first, while real time passes.
    f"--blink-settings=forceMainWorldInitialization=true,{DESKTOP_SETTINGS}",
    *("--disable-background-timer-throttling", "--disable-renderer-backgrounding", "--disable-hang-monitor"),
    *("--disable-backgrounding-occluded-windows", "--disable-ipc-flooding-protection"),
    *("--allow-pre-commit-input", "--block-new-web-contents", "--disable-smooth-scrolling"),
    *("--mute-audio", "--autoplay-policy=no-user-gesture-required", f"--js-flags={_V8_FLAGS}"),
    # The same pixels and layout on every machine, with or without a window.
    *("--lang=en-US", "--accept-lang=en-US", "--hide-scrollbars", "--force-color-profile=srgb"),
    *("--disable-gpu", "--disable-accelerated-2d-canvas", "--enable-unsafe-swiftshader"),
)
# What the request gate does not see: sockets, preconnects, WebRTC and the browser's own traffic.
_OFFLINE_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.0.0.1, EXCLUDE ::1",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
)


def flags(options: Options) -> list[str]:
    # Chromium refuses to sandbox root.
    sandbox = settings.flag("IBGAMER_SANDBOX", default=True) and not is_root()
    return [
        *_FLAGS,
        *DESKTOP_FLAGS,
        *(_OFFLINE_FLAGS if options.offline else ()),
        # A screenshot otherwise waits for two frames of a 60 Hz display.
        *(("--disable-frame-rate-limit",) if options.filmed else ()),
        *(() if options.headed else ("--headless",)),
        *(() if sandbox else ("--no-sandbox",)),
    ]


class Browser:
    """One Chromium process and its tabs."""

    def __init__(self, program: Path, options: Options) -> None:
        self._profile = ScratchFolder()
        command = [str(program), *flags(options), f"--user-data-dir={self._profile.path}"]
        self._pipe = Pipe(command, self._profile.path / "log")
        self._tabs: dict[int, Tab] = {}
        self._watched = options.headed or options.filmed
        try:
            self.version = str(self._pipe.call("Browser.getVersion")["product"]).removeprefix("Headless")
        except BrowserError:
            problem = _why_not(program, self._pipe.error_log())
            self.close()
            raise BrowserError(problem) from None
        except BaseException:
            self.close()
            raise
        self._pipe.listeners[None, "Target.targetCrashed"] = self._on_crash
        self._pipe.send("Target.setDiscoverTargets", {"discover": True})

    @property
    def closed(self) -> bool:
        return self._pipe.closed

    def tab(self, slot: int = 0, fresh: bool = False, suits: Callable[[Tab], bool] = lambda _: True) -> Tab:
        """A tab for one episode: the last one, if it `suits`. Tabs in different slots share nothing."""
        old = self._tabs.get(slot)
        if old and (fresh or _needs_replacing(old) or not suits(old)):
            self._tabs.pop(slot).close()
        if slot not in self._tabs:
            self._tabs[slot] = Tab(self._pipe, self._watched)
            for method, params in desktop_commands(self.version).items():
                self._tabs[slot].send(method, **params)
        return self._tabs[slot]

    def close(self) -> None:
        self._pipe.close()
        self._profile.close()

    def _on_crash(self, event: Message) -> None:
        for tab in self._tabs.values():
            if tab.target == event["targetId"]:
                tab.crashed(event["status"])


def _needs_replacing(tab: Tab) -> bool:
    # What frames of other origins stored is filed under the page that held them, out of a wipe's reach.
    return len(tab.requests.origins) > 1 or tab.episodes >= EPISODES_PER_TAB or tab.watchdog.memory_gb > TAB_MEMORY_GB


def _why_not(program: Path, log: str) -> str:
    if "sandbox" in log.lower() and APPARMOR_SWITCH.exists() and APPARMOR_SWITCH.read_text().strip() == "1":
        return (
            f"{program} cannot start its sandbox: AppArmor denies it user namespaces, as on Ubuntu 23.10 and later.\n"
            "Install Google Chrome's .deb, which AppArmor allows, or give this browser a profile with `userns,` as "
            "docs/setup.md shows. In a container, IBGAMER_SANDBOX=0 turns the sandbox off."
        )
    if "sandbox" in log.lower():
        return f"{program} cannot start its sandbox here. In a container that gives none, set IBGAMER_SANDBOX=0."
    if "$DISPLAY" in log:
        return f"{program} cannot open a window, since there is no display. Use --watch instead of --headed."
    last = log.strip().rpartition("\n")[2][:200] or "it printed nothing"
    return f"{program} would not start ({last}).\nSet IBGAMER_BROWSER to a working Chromium, Chrome or Edge."
