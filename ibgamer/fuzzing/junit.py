"""The JUnit XML report that CI services show."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ibgamer.errors import IbgamerError, printable
from ibgamer.formats import write_atomic
from ibgamer.fuzzing.faults import Fault


class JunitCase(NamedTuple):
    """A test, which passed if it has no `faults`. `more` follows them in the report."""

    game: str
    name: str
    faults: Sequence[Fault] = ()
    more: str = ""


@contextmanager
def junit_report(path: Path | None, suite: str) -> Iterator[list[JunitCase]]:
    """Gives a list to fill, and then writes it to `path`, if there is one. A run that fails is an error in it."""
    cases: list[JunitCase] = []
    try:
        yield cases
    except IbgamerError as error:
        if path:
            write_atomic(path, _to_xml(suite, cases, printable(str(error))))
        raise
    if path:
        write_atomic(path, _to_xml(suite, cases))


def _to_xml(name: str, cases: Sequence[JunitCase], error: str = "") -> bytes:
    root, errors = Element("testsuites"), int(bool(error))
    counts = {"tests": len(cases) + errors, "failures": sum(bool(case.faults) for case in cases), "errors": errors}
    suite = SubElement(root, "testsuite", {"name": name} | {key: str(count) for key, count in counts.items()})
    for case in cases:
        element = SubElement(suite, "testcase", classname=printable(case.game), name=printable(case.name))
        if case.faults:
            first = case.faults[0]
            failure = SubElement(element, "failure", type=first.kind, message=printable(first.message))
            failure.text = printable("\n".join([*map(str, case.faults), case.more]).strip())
            if first.stack:
                element.attrib |= {"file": printable(first.stack[0].file), "line": str(first.stack[0].line)}
    if error:
        element = SubElement(suite, "testcase", classname="ibgamer", name=name)
        SubElement(element, "error", message=error.partition("\n")[0]).text = error
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))
