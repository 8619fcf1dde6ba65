"""Rewrites a page's files on their way, for the three things that no script can wrap.

`import()` is put on game time, `isTrusted` is true for our input, and `:hover` matches what our mouse is over.
"""

import re
from dataclasses import replace
from functools import lru_cache

from ibgamer.browser.pipe import Message
from ibgamer.browser.requests import Requests
from ibgamer.browser.response import Answer, Response

# Not a property, and not a method of that name. The new text has no quotes, so a match inside a string breaks nothing.
_IMPORT = re.compile(rb"import(?<![\w$.#]import)\s*\((?!(?:[^()]|\([^()]*\))*+\)\s*\{)")
_SCRIPT = re.compile(rb"<script\b.*?</script", re.IGNORECASE | re.DOTALL)
_HELD = b"__ibgamerImport((u,o)=>import(u,o))("
_INTEGRITY = re.compile(rb"""\sintegrity=(?=["']?sha\d+-)""")
_IS_TRUSTED = re.compile(rb"\.isTrusted(?<!\.\.\.isTrusted)(?![\w$])")
# In a selector, and not in a declaration or a media query.
_PSEUDO_CLASS = re.compile(
    rb":(?<![\\:]:)(?<!\(hover:)(?<!\(any-hover:)(hover|active|fullscreen)(?![\w(-])(?=[^{};]{0,2000}+\{)"
)


@lru_cache(maxsize=256)
def _rewritten(body: bytes, kind: str) -> bytes:
    if kind == "Stylesheet":
        return _PSEUDO_CLASS.sub(rb":is(:\1,[ibgamer-\1])", body)
    if kind == "Script":
        return _IS_TRUSTED.sub(b".__ibgamerTrusted", _IMPORT.sub(_HELD, body))
    # A rewritten file would fail its integrity check.
    return _INTEGRITY.sub(b" data-integrity=", _SCRIPT.sub(lambda script: _rewritten(script[0], "Script"), body))


class RewritingRequests(Requests):
    """Answers requests with the files rewritten."""

    def _reply(self, paused: Message, answer: Answer) -> None:
        if isinstance(answer, Response) and (kind := paused["resourceType"]) in ("Document", "Script", "Stylesheet"):
            answer = replace(answer, body=_rewritten(answer.body, kind))
        super()._reply(paused, answer)
