"""The time limit of `add`."""

import time
from dataclasses import dataclass, field

DEFAULT_MINUTES = 1.5
MORE_TIME = "Give more with --minutes."

# The shares of the limit by which these stages end, so that a slow one leaves time for the rest.
RESIZING = 0.2
LIKELY_START = 0.25
ANY_START = 0.55
EXPERIMENTS = 0.78
SCREENSHOTS = 0.88
# The rest is for starting Python and closing the browsers.
SAVING = 0.94


@dataclass(frozen=True)
class Limit:
    """So many minutes from when it `began`, by `time.monotonic()`."""

    minutes: float = DEFAULT_MINUTES
    began: float = field(default_factory=time.monotonic)

    def at(self, share: float) -> float:
        """The deadline at that share of it."""
        return self.began + share * self.minutes * 60

    def after(self, share: float) -> float:
        """The deadline after that share of it from now, or after half of the time that is left for experiments."""
        return time.monotonic() + min(share * self.minutes * 60, self.seconds_until(EXPERIMENTS) / 2)

    def seconds_until(self, share: float) -> float:
        return self.at(share) - time.monotonic()
