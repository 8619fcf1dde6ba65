"""Joins the modules in page/ into the one script that runs before any of the game's."""

import re
from functools import cache
from pathlib import Path
from typing import NoReturn

PAGE = Path(__file__).resolve().parents[1] / "page"

_IMPORT = re.compile(r'^import (\{[\w\s,]*\}) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function\*?|const|class) (\w+)[ (])", re.MULTILINE)
_MODULE_SYNTAX = re.compile(r"^ *(import\b(?!\s*\()|export\b)", re.MULTILINE)
# A page's own globals, such as a `class Map` or a `var Event`, must not stand in for these.
_BUILT_INS = (
    "AbortController, Array, Boolean, Date, Error, Event, Function, JSON, Map, Math, MutationObserver, Number, Object, "
    "Promise, Proxy, Reflect, Set, String, Symbol, URL, WeakMap, WeakSet, queueMicrotask"
)


def bundle(main: Path) -> str:
    """A function body that runs `main` and what it imports, and returns its exports.

    The modules are joined as text, so that a user needs no Node. They may use only `import { a, b } from "./file.js"`,
    without cycles, and `export` before a function, a class or a `const` of one name. Any other form is a SyntaxError
    that names its file and line.
    """
    modules: dict[Path, tuple[str, list[str]] | None] = {}
    parts: list[str] = []

    def include(path: Path) -> tuple[str, list[str]] | None:
        """The variable that holds a module, and its exports. None while the module is still being read."""
        if path in modules:
            return modules[path]
        modules[path], source = None, path.read_text("utf-8")

        def refuse(problem: str, at: int) -> NoReturn:
            raise SyntaxError(f"{path}:{source.count(chr(10), 0, at) + 1}: {problem}.")

        def link(it: re.Match[str]) -> str:
            name, exports = include((path.parent / it[2]).resolve()) or refuse("imports form a cycle", it.start())
            if absent := set(re.findall(r"\w+", it[1])) - set(exports):
                refuse(f"{it[2]} has no `export` of its own for {min(absent)}", it.start())
            return f"const {it[1]} = {name};"

        for at in (found.start(1) for found in _MODULE_SYNTAX.finditer(source)):
            if not (_IMPORT.match(source, at) or _EXPORT.match(source, at)):
                refuse("this form of import or export cannot be bundled", at)
        body, exports = _EXPORT.sub("", _IMPORT.sub(link, source)), _EXPORT.findall(source)
        module = modules[path] = f"module{len(parts)}", exports
        parts.append(f"const {module[0]} = (() => {{\n{body}\nreturn {{ {', '.join(exports)} }};\n}})();")
        return module

    include(main)
    return "\n".join([f"const {{ {_BUILT_INS} }} = globalThis;", *parts, f"return module{len(parts) - 1};"])


@cache
def worker_script() -> str:
    return f'(() => {{\n"use strict";\n{bundle(PAGE / "worker_main.js")}\n}})();'


@cache
def helpers_script() -> str:
    """An expression for what `helpers(version)` gives an extractor, by version."""
    folders = sorted((PAGE / "helpers").glob("v*"))
    return "{" + ",".join(f"{it.name[1:]}: (() => {{{bundle(it / 'index.js')}}})().helpers" for it in folders) + "}"


@cache
def page_script() -> str:
    entry = (PAGE / "entry.js").read_text("utf-8")
    return f'(() => {{\n"use strict";\nconst loadModules = () => {{\n{bundle(PAGE / "main.js")}\n}};\n{entry}}})();'
