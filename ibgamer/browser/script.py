"""Joins the modules in page/ into the one script that runs before any of the game's."""

import re
from functools import cache
from pathlib import Path

PAGE = Path(__file__).resolve().parents[1] / "page"

# The modules keep to these two forms, and import one another without cycles.
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function\*?|const|class) (\w+))", re.MULTILINE)


# A page's own globals, such as a `class Map` or a `var Event`, must not stand in for these.
_BUILT_INS = (
    "AbortController, Array, Boolean, Date, Error, Event, Function, JSON, Map, Math, MutationObserver, Number, Object, "
    "Promise, Proxy, Reflect, Set, String, Symbol, URL, WeakMap, WeakSet, queueMicrotask"
)


def bundle(main: Path) -> str:
    """A function body that runs `main` and what it imports, and returns its exports."""
    names: dict[Path, str] = {}
    parts: list[str] = []

    def include(path: Path) -> str:
        if path not in names:
            source = path.read_text("utf-8")
            exports = ", ".join(_EXPORT.findall(source))
            body = _IMPORT.sub(lambda it: f"const {it[1]} = {include((path.parent / it[2]).resolve())};", source)
            names[path] = f"module{len(names)}"
            parts.append(f"const {names[path]} = (() => {{\n{_EXPORT.sub('', body)}\nreturn {{ {exports} }};\n}})();")
        return names[path]

    name = include(main)
    return "\n".join([f"const {{ {_BUILT_INS} }} = globalThis;", *parts, f"return {name};"])


@cache
def worker_script() -> str:
    return f'(() => {{\n"use strict";\n{bundle(PAGE / "worker.js")}\n}})();'


@cache
def page_script() -> str:
    entry = (PAGE / "entry.js").read_text("utf-8")
    return f'(() => {{\n"use strict";\nconst loadModules = () => {{\n{bundle(PAGE / "main.js")}\n}};\n{entry}}})();'
