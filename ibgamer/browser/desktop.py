"""What the browser tells a page about the machine: a Linux desktop with a mouse, whatever the host.

The rest is in page/windows/machine.js."""

from ibgamer.browser.pipe import Message

# Blink's numbers for a pointer that is fine, and can hover.
DESKTOP_SETTINGS = (
    "primaryPointerType=4,availablePointerTypes=4,primaryHoverType=2,availableHoverTypes=2,maxTouchPoints=0"
)
DESKTOP_FLAGS = (
    "--disable-blink-features=AutomationControlled",
    # What the isolation headers would allow. They would also bar other origins' frames, and change the tab's process.
    "--enable-features=SharedArrayBuffer",
)
_PREFERENCES = {
    "prefers-color-scheme": "light",
    "prefers-contrast": "no-preference",
    "prefers-reduced-motion": "no-preference",
    "prefers-reduced-transparency": "no-preference",
    "forced-colors": "none",
    "color-gamut": "srgb",
}


def desktop_commands(product: str) -> dict[str, Message]:
    """The DevTools commands for a new tab. `product` is the browser's name and version, such as `Chrome/140.0.1.2`."""
    major = product.partition("/")[2].partition(".")[0]
    brands = {"Chromium": major, "Not:A-Brand": "8"}
    agent = f"Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{major}.0.0.0 Safari/537.36"
    hints = {
        "brands": [{"brand": brand, "version": version} for brand, version in brands.items()],
        "fullVersionList": [{"brand": brand, "version": f"{version}.0.0.0"} for brand, version in brands.items()],
        "fullVersion": f"{major}.0.0.0",
        "platform": "Linux",
        "platformVersion": "",
        "architecture": "x86",
        "bitness": "64",
        "model": "",
        "mobile": False,
    }
    features = [{"name": name, "value": value} for name, value in _PREFERENCES.items()]
    return {
        "Emulation.setUserAgentOverride": {"userAgent": agent, "userAgentMetadata": hints},
        "Emulation.setEmulatedMedia": {"features": features},
    }
