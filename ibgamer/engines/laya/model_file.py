"""A model's ONNX file, read as data. It may come from a stranger, so only the graph that `distill` writes may run."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Self

import onnx
import pydantic
from google.protobuf.message import DecodeError  # type: ignore[import-untyped, unused-ignore]

from ibgamer.engines.laya.graph import Tensors, Tree, read_graph
from ibgamer.errors import InputError
from ibgamer.policy.encoding import Feature

MAX_BYTES = 2_000_000
MAX_FEATURES = 800
MAX_DEPTH = 64
FORMAT_KEY, POLICY_KEY, SCHEMA_KEY = "ibgamer.format", "ibgamer.policy_hash", "ibgamer.schema"
# A model that does not aim keeps the first format, which every release reads.
CHOOSING_FORMAT, AIMING_FORMAT = FORMATS = "1", "2"


class Schema(pydantic.BaseModel, frozen=True):
    """What the columns of the model's input and outputs mean.

    Its classes are the `actions` unaimed, and then the `aims`. Each of those is an action's index, and has a point.
    """

    features: Annotated[list[Feature], pydantic.Field(min_length=1, max_length=MAX_FEATURES)]
    actions: list[str]
    aims: list[int] = []

    @property
    def format(self) -> str:
        return AIMING_FORMAT if self.aims else CHOOSING_FORMAT

    @pydantic.model_validator(mode="after")
    def _well_formed(self) -> Self:
        measured = {(path, measure, text if measure == "text" else "") for path, measure, text in self.features}
        if len(measured) < len(self.features) or any(len(feature.path) > MAX_DEPTH for feature in self.features):
            raise ValueError("a feature is repeated or too deep")
        if not all(0 <= action < len(self.actions) for action in self.aims):
            raise ValueError("an aim has no action")
        return self


@dataclass(frozen=True)
class LayaModel:
    """A checked model file: its bytes, the policy that it learnt, and the numbers in its graph."""

    name: str
    data: bytes
    policy_hash: str
    schema: Schema
    tensors: Tensors = field(compare=False, repr=False)
    trees: list[Tree] = field(compare=False, repr=False)


def read_model(path: Path) -> LayaModel:
    try:
        with path.open("rb") as file:
            return parse_model(file.read(MAX_BYTES + 1), str(path))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def parse_model(data: bytes, name: str) -> LayaModel:
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_BYTES:,} bytes.")
    try:
        model = onnx.load_model_from_string(data)
    except DecodeError:
        raise InputError(f"{name} is not an ONNX model.") from None
    metadata = {entry.key: entry.value for entry in model.metadata_props}
    if (stated := metadata.get(FORMAT_KEY, CHOOSING_FORMAT)) not in FORMATS:
        raise InputError(f"{name} has a format that this ibgamer does not read. Upgrade ibgamer.")
    try:
        policy_hash, schema = metadata[POLICY_KEY], Schema.model_validate(json.loads(metadata[SCHEMA_KEY]))
    except (KeyError, ValueError, RecursionError):
        raise InputError(f"{name} is not a Laya model: it does not name its version and features.") from None
    if stated != schema.format:
        raise InputError(f"{name} is not a Laya model: its outputs are not those of format {stated}.")
    try:
        tensors, trees = read_graph(model, len(schema.features), len(schema.actions), len(schema.aims))
    except ValueError:
        raise InputError(f"{name} is not a Laya model: it holds other operators, loops or external data.") from None
    return LayaModel(name, data, policy_hash, schema, tensors, trees)
