"""Finding the code in a reply."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from ibgamer.llm.replies import THINKING_ENDS, THINKING_STARTS

# Models also open a fence after a list marker or at the end of a sentence, which CommonMark would not allow.
OPENING = re.compile(r"(?P<fence>`{3,}|~{3,})(?P<info>[^`]*)")
LABELS = {
    **dict.fromkeys(("js", "javascript", "mjs", "cjs", "jsx", "node"), "javascript"),
    **dict.fromkeys(("yaml", "yml"), "yaml"),
}
UNLABELLED = {
    "javascript": re.compile(r"^(?:export )?(?:function|const|let|var)\s+extract\b", re.MULTILINE),
    "yaml": re.compile(r"^rules:", re.MULTILINE),
}


@dataclass(frozen=True)
class CodeBlocks:
    javascript: str | None = None
    yaml: str | None = None


def code_blocks(text: str) -> CodeBlocks:
    """The last JavaScript block and the last YAML block of a reply, with Unix line ends.

    A block without a label counts if it defines `extract` or has `rules:`. Empty blocks, unclosed ones and those
    in a <think> section do not count.
    """
    found = {}
    for info, code in _fenced(re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff"))):
        if code.strip() and (language := _language(info, code)):
            found[language] = code
    return CodeBlocks(**found)


def _language(info: str, code: str) -> str | None:
    words = re.findall(r"\w+", info.lower())
    if words and words[0] not in ("text", "txt", "plaintext"):
        return LABELS.get(words[0]) or LABELS.get(words[-1])  # The last word of "rules.yaml" is the label.
    return next((language for language, sign in UNLABELLED.items() if sign.search(code)), None)


def _fenced(lines: list[str]) -> list[tuple[str, str]]:
    """Each closed block's info string and code."""
    blocks: list[tuple[str, str]] = []
    rest = iter(lines)
    for line in rest:
        if THINKING_STARTS.match(line):
            line = _after_thinking(line, rest)
        elif THINKING_ENDS.match(line.lstrip()):
            blocks.clear()  # Some chat templates put the opening tag in the prompt.
        start = re.search(r"```|~~~", line)
        opening = start and OPENING.fullmatch(line, start.start())
        if not start or not opening:
            continue
        if line[: start.start()].strip() and not re.fullmatch(r"[\w.]*\s*", opening["info"]):
            continue  # A sentence that mentions a fence.
        if (code := _until_closed(opening["fence"], rest)) is not None:
            blocks.append((opening["info"], code))
    return blocks


def _after_thinking(line: str, rest: Iterator[str]) -> str:
    while not (end := THINKING_ENDS.search(line)):
        line = next(rest, "</think>")
    return line[end.end() :]


def _until_closed(fence: str, rest: Iterator[str]) -> str | None:
    body: list[str] = []
    for line in rest:
        if line.strip().startswith(fence) and not line.strip().strip(fence[0]):
            return textwrap.dedent("".join(body))
        body.append(line + "\n")
    return None
