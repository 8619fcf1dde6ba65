"""Rewrites a page's files on their way, for the three things that no script can wrap.

`import()` is put on game time, `isTrusted` is true for our input, and `:hover` matches what our mouse is over.
"""

import re
from functools import lru_cache

# Not a property, and not a method of that name. The new text has no quotes, so a match inside a string breaks nothing.
_IMPORT = re.compile(rb"import(?<![\w$.#]import)(?=\s*\((?!(?:[^()]|\([^()]*\))*+\)\s*\{))")
_SCRIPT = re.compile(rb"<script\b.*?</script", re.IGNORECASE | re.DOTALL)
_HELD, _TRUSTED, _UNCHECKED = b"__ibgamerImport((u,o)=>import(u,o))", b".__ibgamerTrusted", b"data-integrity="
_RENAMED = ((b"import", _HELD), (b".isTrusted", _TRUSTED), (b"integrity=", _UNCHECKED))
_INTEGRITY = re.compile(rb"""(?<=\s)integrity=(?=["']?sha\d+-)""")
_IS_TRUSTED = re.compile(rb"\.isTrusted(?<!\.\.\.isTrusted)(?![\w$])")
# In a selector, and not in a declaration or a media query.
_PSEUDO_CLASS = re.compile(
    rb":(?<![\\:]:)(?<!\(hover:)(?<!\(any-hover:)(hover|active|fullscreen)(?![\w(-])(?=[^{};]{0,2000}+\{)"
)
# As in page/input/pseudo_classes.js.
_WIDENED = rb":is(:\1:where([ibgamer-real],[ibgamer-real] *),[ibgamer-\1])"


@lru_cache(maxsize=256)
def rewritten(body: bytes, kind: str) -> bytes:
    """`kind` is "Document", "Script" or "Stylesheet". Every line keeps its number."""
    if kind == "Stylesheet":
        return _PSEUDO_CLASS.sub(_WIDENED, body)
    if kind == "Script":
        return _IS_TRUSTED.sub(_TRUSTED, _IMPORT.sub(_HELD, body))
    # A rewritten file would fail its integrity check.
    return _INTEGRITY.sub(_UNCHECKED, _SCRIPT.sub(lambda script: rewritten(script[0], "Script"), body))


def column_before_rewriting(body: bytes, line: int, column: int) -> int:
    """The column in a script or a page, of one in its rewritten text. Both count UTF-16 units from 0."""
    lines = rewritten(
        body, "Document" if body.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") else "Script"
    ).splitlines()
    if not 0 <= line < len(lines):
        return column
    before = lines[line].decode(errors="replace").encode("utf-16-le")[: 2 * column]
    return column - sum(before.count(new.decode().encode("utf-16-le")) * (len(new) - len(old)) for old, new in _RENAMED)
