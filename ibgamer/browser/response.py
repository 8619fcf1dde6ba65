"""What a request is answered with."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

# A body goes to the browser in base64, in one DevTools message of at most 100 MB.
MAX_FILE_MB = 70


@dataclass(frozen=True)
class Response:
    """An HTTP response."""

    status: int
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""

    @cached_property
    def sha256(self) -> str | None:
        """Of a file. A redirect or an error page has none."""
        return hashlib.sha256(self.body).hexdigest() if self.status < 300 else None


@dataclass(frozen=True)
class Refusal:
    """No answer. `why` is for the user and `code` for the browser. What is `withheld` was not a file of the game."""

    why: str
    code: str = "InternetDisconnected"
    withheld: bool = False


Answer = Response | Refusal

FORBIDDEN = Refusal("an address that this game may not reach", "BlockedByClient")
TOO_LARGE = Refusal(f"over the limit of {MAX_FILE_MB} MB", "Failed")
