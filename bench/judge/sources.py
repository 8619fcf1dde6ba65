"""What an expression reads, as far as its text tells. It decides only where play could not."""

import re

_STRING = r"""\s*["'`]([^"'`]*)["'`]"""
_VARIABLE = re.compile(rf"ibgamer\.variable\({_STRING}[^)]*\)")
_ELEMENT = re.compile(rf"(?:getElementById\(|querySelector\(|\bin\"?:){_STRING}")
_WORDS = re.compile(rf"ibgamer\.(?:shows|number)\({_STRING}")
_POINT = re.compile(r"near\"?:\s*\[([^\]]*)\]")
_PATH = re.compile(r"(?<![\w$.])[A-Za-z_$][\w$]*(?:\??\.[A-Za-z_$][\w$]*|\[\d+\])*(?![\w$.\[]|\s*[(:])")
_NO_STATE = {"true", "false", "null", "undefined", "typeof", "window", "document", "ibgamer", "Math"}
_COMMON_PROPERTIES = {"length", "value", "display", "textContent", "innerText", "innerHTML", "className"}
_SCORE_WORDS = re.compile(r"(?<!high)(?<!high )(?<!hi-)(?<!hi )(?<!best )\b(score|points)\b")


def read_the_same(one: str, other: str) -> bool:
    """Whether they share a variable, a property with a telling name, an element, or words or a point on the screen."""
    return not _sources(one).isdisjoint(_sources(other))


def reads_shown_score(expression: str) -> bool:
    """Whether it reads the number that the screen calls the score."""
    names = [*_WORDS.findall(expression), *_ELEMENT.findall(expression)]
    return any(_SCORE_WORDS.search(name.lower()) for name in names)


def _sources(expression: str) -> set[str]:
    sources = {name.lstrip("#") for name in _ELEMENT.findall(expression)}
    sources |= {f"words {words.lower().strip(' :!.')}" for words in _WORDS.findall(expression)}
    sources |= {f"point {point.replace(' ', '')}" for point in _POINT.findall(expression)}
    code = re.sub(_STRING, " ", _VARIABLE.sub(r"\1", expression))
    for path in _PATH.findall(code):
        names = path.replace("?", "").removeprefix("window.").split(".")
        if names[0] in _NO_STATE:
            continue
        sources.add(".".join(names))
        if len(names[-1]) > 3 and names[-1] not in _COMMON_PROPERTIES:
            sources.add(names[-1])
    return sources
