"""Puts import() on game time. It is syntax, which no script can wrap, so a page's files are rewritten on their way."""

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


@lru_cache(maxsize=64)
def _rewritten(body: bytes, is_document: bool) -> bytes:
    if not is_document:
        return _IMPORT.sub(_HELD, body)
    # A rewritten script would fail its integrity check.
    return _INTEGRITY.sub(b" data-integrity=", _SCRIPT.sub(lambda script: _IMPORT.sub(_HELD, script[0]), body))


class RewritingRequests(Requests):
    """Answers requests with `import()` rewritten in each script."""

    def _reply(self, paused: Message, answer: Answer) -> None:
        if isinstance(answer, Response) and (kind := paused["resourceType"]) in ("Document", "Script"):
            answer = replace(answer, body=_rewritten(answer.body, kind == "Document"))
        super()._reply(paused, answer)
