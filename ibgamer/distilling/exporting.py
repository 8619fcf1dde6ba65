"""A student as ONNX: features and hinges, weighted sums of those, and trees whose log probabilities add up."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from ibgamer.distilling.hinges import Floats, Hinge
from ibgamer.distilling.student import Student
from ibgamer.engines.laya import model_file
from ibgamer.formats import FORMAT

_NEVER = -1000.0
# The oldest that have what is used here, so that older runtimes load the file.
_IR_VERSION, _OPSETS = 8, {"": 17, "ai.onnx.ml": 3}


def export(student: Student, actions: Sequence[str], policy_hash: str) -> bytes:
    """The model's file. Only the features that some tree uses are kept, since each takes time to encode."""
    width = len(student.features)
    hinges = sorted({hinge for tree in student.trees.values() for curve in tree.curves for hinge in curve.hinges})
    sums: dict[tuple[float, ...], int] = {}
    nodes: dict[str, list[Any]] = defaultdict(list)
    # This first tree is one leaf. It rules out the actions that were never seen.
    _add_node(
        nodes, 0, 0, votes={action: 0.0 if action in student.actions else _NEVER for action in range(len(actions))}
    )
    for number, tree in enumerate(student.trees.values(), 1):
        vectors = [
            *((curve.weights, [curve.hinges.get(hinge, 0.0) for hinge in hinges]) for curve in tree.curves),
            *((weights, [0.0] * len(hinges)) for weights in tree.weights.T),
        ]
        keys = [(*np.pad(weights, (0, width - len(weights))), *hinged) for weights, hinged in vectors]
        columns = [sums.setdefault(key, len(sums)) for key in keys]
        for node, (below, above) in enumerate(zip(tree.below.tolist(), tree.above.tolist(), strict=True)):
            if below < 0:
                _add_node(nodes, number, node, votes=dict(zip(tree.actions, tree.log_probabilities[node], strict=True)))
            else:
                _add_node(nodes, number, node, split=(columns[tree.axis[node]], tree.level[node], below, above))
    matrix = np.array(list(sums)).T if sums else np.eye(width, 1)
    used, tensors = _layers(matrix, hinges)
    features = [student.features[column] for column in used]
    levels = numpy_helper.from_array(np.array(nodes.pop("levels"), np.float64))
    settings: dict[str, Any] = {"n_targets": len(actions), "post_transform": "SOFTMAX", **nodes}
    (_, gemm), (_, maximum), (_, multiply), (domain, ensemble) = model_file.OPERATORS
    graph = helper.make_graph(
        [
            helper.make_node(gemm, [model_file.INPUT, "terms", "offsets"], ["distances"]),
            helper.make_node(maximum, ["distances", "floors"], ["bent"]),
            helper.make_node(multiply, ["bent", "weights"], ["sums"]),
            helper.make_node(
                ensemble, ["sums"], [model_file.OUTPUT], domain=domain, nodes_values_as_tensor=levels, **settings
            ),
        ],
        "laya",
        [helper.make_tensor_value_info(model_file.INPUT, TensorProto.DOUBLE, [1, len(features)])],
        [helper.make_tensor_value_info(model_file.OUTPUT, TensorProto.FLOAT, [1, len(actions)])],
        [numpy_helper.from_array(tensor, name) for name, tensor in tensors.items()],
    )
    opsets = [helper.make_opsetid(*each) for each in _OPSETS.items()]
    model = helper.make_model(graph, ir_version=_IR_VERSION, opset_imports=opsets, producer_name="ibgamer")
    schema = json.dumps({"features": features, "actions": list(actions)})
    helper.set_model_props(
        model, {model_file.FORMAT_KEY: str(FORMAT), model_file.POLICY_KEY: policy_hash, model_file.SCHEMA_KEY: schema}
    )
    return bytes(model.SerializeToString())


def _layers(matrix: Floats, hinges: Sequence[Hinge]) -> tuple[list[int], dict[str, Floats]]:
    """The columns that are read, and the tensors. `matrix` has a row for each feature, and then for each hinge."""
    width = len(matrix) - len(hinges)
    terms = np.eye(width, len(matrix))
    for index, (weights, _) in enumerate(hinges, width):
        for column, weight in weights:
            terms[column, index] = weight
    offsets = np.array([0.0] * width + [-level for _, level in hinges])
    floors = np.array([-np.inf] * width + [0.0] * len(hinges))
    kept = matrix.any(axis=1)
    used = np.flatnonzero(terms[:, kept].any(axis=1))
    tensors = {"terms": terms[used][:, kept], "offsets": offsets[kept], "floors": floors[kept], "weights": matrix[kept]}
    return used.tolist(), tensors


def _add_node(
    nodes: dict[str, list[Any]],
    number: int,
    node: int,
    split: tuple[int, float, int, int] = (0, 0.0, 0, 0),
    votes: dict[int, float] | None = None,
) -> None:
    names = ("nodes_featureids", "levels", "nodes_truenodeids", "nodes_falsenodeids")
    mode = "LEAF" if votes else "BRANCH_LEQ"
    entries = [
        *zip(names, split, strict=True),
        ("nodes_treeids", number),
        ("nodes_nodeids", node),
        ("nodes_modes", mode),
    ]
    for action, weight in (votes or {}).items():
        entries += [("target_treeids", number), ("target_nodeids", node)]
        entries += [("target_ids", action), ("target_weights", float(weight))]
    for name, value in entries:
        nodes[name].append(value)
