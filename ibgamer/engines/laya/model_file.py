"""A model's ONNX file, read as data. It may come from a stranger, so only the graph that `distill` writes may run."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import onnx
import pydantic
from google.protobuf.message import DecodeError  # type: ignore[import-untyped, unused-ignore]

from ibgamer.errors import InputError
from ibgamer.formats import FORMAT
from ibgamer.policy.encoding import Feature

MAX_BYTES = 2_000_000
MAX_FEATURES = 800
MAX_DEPTH = 64
FORMAT_KEY, POLICY_KEY, SCHEMA_KEY = "ibgamer.format", "ibgamer.policy_hash", "ibgamer.schema"
INPUT, OUTPUT = "features", "probabilities"
OPERATORS = [("", "Gemm"), ("", "Max"), ("", "MatMul"), ("ai.onnx.ml", "TreeEnsembleRegressor")]
_WIRING = [INPUT, "terms", "offsets", "distances", "floors", "bent", "weights", "sums"]


class Schema(pydantic.BaseModel, frozen=True):
    """What the columns of the model's input and output mean."""

    features: Annotated[list[Feature], pydantic.Field(min_length=1, max_length=MAX_FEATURES)]
    actions: list[str]


@dataclass(frozen=True)
class LayaModel:
    """A checked model file: its bytes, and the policy that it learnt."""

    name: str
    data: bytes
    policy_hash: str
    schema: Schema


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
    if metadata.get(FORMAT_KEY, str(FORMAT)) != str(FORMAT):
        raise InputError(f"{name} has a format that this ibgamer does not read. Upgrade ibgamer.")
    try:
        policy_hash, schema = metadata[POLICY_KEY], Schema.model_validate(json.loads(metadata[SCHEMA_KEY]))
    except (KeyError, ValueError, RecursionError):
        raise InputError(f"{name} is not a Laya model: it does not name its version and features.") from None
    if not _is_ours(model, schema):
        raise InputError(f"{name} is not a Laya model: it holds other operators, loops or external data.")
    return LayaModel(name, data, policy_hash, schema)


def _is_ours(model: onnx.ModelProto, schema: Schema) -> bool:
    graph = model.graph
    if [(node.domain, node.op_type) for node in graph.node] != OPERATORS or model.functions or graph.sparse_initializer:
        return False
    attributes = [attribute for node in graph.node for attribute in node.attribute]
    trees = {attribute.name: attribute for attribute in attributes}
    tensors = [*graph.initializer, *(attribute.t for attribute in attributes)]
    try:
        nodes = zip(*(trees[f"nodes_{part}nodeids"].ints for part in ("", "true", "false")), strict=True)
        modes = trees["nodes_modes"].strings
        return (
            len(trees) == len(attributes)
            and not any(each.HasField("g") or each.graphs or each.tensors for each in attributes)
            and not any(each.HasField("sparse_tensor") or each.sparse_tensors for each in attributes)
            and not any(tensor.external_data or tensor.data_location for tensor in tensors)
            and all(len(feature.path) <= MAX_DEPTH for feature in schema.features)
            # Broadcasting could make a few small tensors ask for gigabytes.
            and [len(tensor.dims) for tensor in graph.initializer] == [2, 1, 1, 2]
            and [name for node in graph.node for name in node.input] == _WIRING
            and [name for node in graph.node for name in node.output] == ["distances", "bent", "sums", OUTPUT]
            and [tensor.name for tensor in graph.initializer] == ["terms", "offsets", "floors", "weights"]
            and not graph.node[0].attribute
            and trees["n_targets"].i == len(schema.actions)
            and all(mode == b"LEAF" or at < min(yes, no) for mode, (at, yes, no) in zip(modes, nodes, strict=True))
        )
    except (KeyError, ValueError):
        return False
