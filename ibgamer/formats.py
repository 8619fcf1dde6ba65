"""Reading and writing the files that people edit: strict YAML in, one clear line out for any mistake."""

import os
import re
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import pydantic
import yaml
from pydantic_core import ErrorDetails, PydanticCustomError

from ibgamer.errors import IbgamerError, InputError, suggestion

FORMAT = 1
MAX_BYTES = 1 << 20
MAX_VALUES = 50_000
MAX_DEPTH = 50

# YAML 1.2's plain scalars. Under PyYAML's 1.1, `no` is false, `010` is 8 and `1e-3` is text.
_SCALARS = {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?[0-9]+",
    "float": r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)",
    "merge": r"<<",
}
_TAG = "tag:yaml.org,2002:"


class Model(pydantic.BaseModel):
    """The base of every file format. A number is taken where text is due: a game may be called 2048."""

    model_config = pydantic.ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)

    @pydantic.model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: Any) -> Any:
        # Pydantic's own error does not say which keys would have been valid.
        if isinstance(data, dict) and cls.model_config.get("extra") == "forbid":
            known = [field.alias or name for name, field in cls.model_fields.items()]
            for key in data:
                if key not in known and key not in cls.model_fields:
                    context = {"key": key, "hint": suggestion(str(key), known)}
                    raise PydanticCustomError("unknown_key", "unknown key. {hint}", context)
        return data


M = TypeVar("M", bound=pydantic.BaseModel)


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """A UTF-8 file of at most `limit` bytes, without its byte order mark and with plain line ends."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise InputError(f"{path} is larger than the limit of {limit:,} bytes. Shorten it.")
        return re.sub(r"\r\n?", "\n", data.decode("utf-8-sig"))
    except FileNotFoundError:
        raise InputError(f"{path} does not exist. Check the path.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def read_yaml(path: Path, model: type[M]) -> M:
    return parse_yaml(read_text(path), model, str(path))


def parse_yaml(text: str, model: type[M], source: str) -> M:
    """`text` as a `model`, or an InputError that names `source` and the line or key at fault."""
    data = _load(text, source)
    if data is None:
        data = {}
    if not isinstance(data, dict):
        raise InputError(f"{source}: expected `key: value` lines, with keys such as {', '.join(model.model_fields)}.")
    stated = data.get("format")
    if isinstance(stated, str) and re.fullmatch("[0-9]{1,9}", stated):
        stated = data["format"] = int(stated)
    if isinstance(stated, int) and stated > FORMAT:
        raise InputError(f"{source} has format {stated}, but this ibgamer reads up to {FORMAT}. Upgrade ibgamer.")
    try:
        return model.model_validate(data)
    except pydantic.ValidationError as error:
        raise InputError(_one_line(f"{source}: {_explain(error.errors(), data)}")) from None


def dump_yaml(data: object) -> str:
    """Plain data as YAML, in the order given."""
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1 << 20)


def write_atomic(path: Path, data: str | bytes) -> None:
    """Replace `path`, making its folder if need be. A reader sees the old content or the new, even after a crash."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(data.encode() if isinstance(data, str) else data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise IbgamerError(f"Cannot write {path}: {error.strerror}.") from None


class _Loader(yaml.SafeLoader):
    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012

    def get_event(self) -> Any:
        event = super().get_event()  # type: ignore[no-untyped-call]
        # YAML would read `when: ! threat` as `when: threat`.
        if getattr(event, "tag", None):
            problem = "a value cannot start with `!`. In a rule write `not`; elsewhere, quote the value"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)
        return event


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def represent_text(self, text: str) -> yaml.Node:
        # Unless they are escaped, these line breaks come back as spaces.
        return self.represent_scalar(_TAG + "str", text, '"' if re.search("[\n\x85\u2028\u2029]", text) else None)

    def represent_items(self, items: list[Any] | tuple[Any, ...]) -> yaml.Node:
        return self.represent_sequence(_TAG + "seq", items, all(isinstance(item, int | float) for item in items))

    def represent_pairs(self, pairs: Mapping[Any, Any]) -> yaml.Node:
        inline = len(pairs) > 2 and all(isinstance(value, int | float) for value in pairs.values())
        return self.represent_mapping(_TAG + "map", pairs, inline and pairs is not self.document)

    def represent(self, data: Any) -> None:
        self.document = data
        super().represent(data)


for _kind, _pattern in _SCALARS.items():
    for _side in (_Loader, _Dumper):
        _side.add_implicit_resolver(_TAG + _kind, re.compile(f"(?:{_pattern})$"), None)
_Loader.add_constructor(_TAG + "int", lambda _, node: int(node.value))
_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(list, _Dumper.represent_items)
_Dumper.add_representer(tuple, _Dumper.represent_items)
_Dumper.add_representer(dict, _Dumper.represent_pairs)


def _load(text: str, source: str) -> object:
    try:
        loader = _Loader(text)
        root = loader.get_single_node()
        if root is None:
            return None
        _inspect(root)
        return loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        problem = ", ".join(part for part in (error.context, error.problem) if part)
        if "'\\t'" in problem:
            problem = "YAML does not allow a tab here. Use spaces"
        elif "'`'" in problem:
            problem = "YAML does not allow ` here. Remove the Markdown fence, or quote the value"
        elif ":\xa0" in text:
            problem += ". A colon is followed by a no-break space: retype it as a plain one"
        elif isinstance(error, yaml.scanner.ScannerError | yaml.parser.ParserError):
            problem += ". Check the indentation, and quote a value that holds `: ` or starts with a symbol"
        raise InputError(_one_line(f"{source}{line}: {problem}.")) from None
    except RecursionError:
        raise InputError(f"{source} is nested more than {MAX_DEPTH} deep.") from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        # PyYAML does not wrap the errors of an escape or a number that is out of range.
        raise InputError(_one_line(f"{source} is not valid YAML: {str(error).partition(chr(10))[0]}.")) from None


def _inspect(root: yaml.Node) -> None:
    """Refuse repeated keys and aliases that expand without bound, and make every key text."""
    pending = [(root, 0)]
    for _ in range(MAX_VALUES):
        if not pending:
            return
        node, depth = pending.pop()
        if depth > MAX_DEPTH:
            raise _fault(node, f"nested more than {MAX_DEPTH} deep")
        if isinstance(node, yaml.ScalarNode):
            node.value.encode()  # An escape can spell half a character, which could never be saved again.
        elif isinstance(node, yaml.SequenceNode):
            pending += [(item, depth + 1) for item in node.value]
        else:
            seen = set()
            for key, value in node.value:
                if not isinstance(key, yaml.ScalarNode):
                    raise _fault(key, "a key must be plain text")
                if key.value in seen:
                    raise _fault(key, f"the key {key.value!r} appears twice. Remove one")
                seen.add(key.value)
                if key.tag != _TAG + "merge":
                    key.tag = _TAG + "str"
                pending += [(key, depth), (value, depth + 1)]
        if len(pending) > MAX_VALUES:
            break
    raise _fault(root, f"more than {MAX_VALUES:,} values, counting what aliases repeat")


def _fault(node: yaml.Node, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)


def _explain(errors: list[ErrorDetails], data: object) -> str:
    """The first mistake. A union fails once for each of its forms: the form that got furthest is the one meant."""
    located = [(_key_path(error, data), error) for error in errors]
    first = located[0][0]
    path, error = max(
        (pair for pair in located if pair[0][: len(first)] == first),
        key=lambda pair: (len(pair[0]), pair[1]["type"] == "value_error"),
    )
    where = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).removeprefix(".")
    message = _message(error)
    return f"{where}{': ' if where else ''}{message}{'' if message.endswith(('.', '?')) else '.'}"


def _key_path(error: ErrorDetails, data: Any) -> list[str | int]:
    """Where the error is in the file, without the steps that pydantic adds for unions and validators."""
    path: list[str | int] = []
    for step in error["loc"]:
        if step in (data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()):
            path.append(step)
            data = data[step]
    if error["type"] == "missing":
        path.append(error["loc"][-1])
    elif error["type"] == "unknown_key":
        path.append(error["ctx"]["key"])
    return path


def _message(error: ErrorDetails) -> str:
    kind, value = error["type"], error["input"]
    if kind == "missing":
        return "is missing. Add it"
    if kind == "value_error":
        return str(error["ctx"]["error"])
    if kind == "unknown_key":
        return error["msg"]
    if kind in ("model_type", "dict_type", "model_attributes_type"):
        expected = "should hold `key: value` pairs"
    elif kind in ("list_type", "tuple_type"):
        expected = "should be a list, such as [a, b]"
    else:
        expected = re.sub(r"^\w+ (?=should)|, unable to parse.*| after validation", "", error["msg"])
    if value is None:
        return f"{expected}, but is empty"
    return expected if isinstance(value, dict | list) else f"{expected}, not {value!r:.60}"


def _one_line(text: str) -> str:
    """Keys come from the file, so they may hold line breaks or terminal escapes, or be very long."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text[:1000])
