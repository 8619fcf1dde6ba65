"""A student as ONNX: one matrix of weighted sums, then all the trees, whose log chances add up for each action."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from ibgamer.engines.laya import model_file
from ibgamer.engines.laya.features import Feature
from ibgamer.formats import FORMAT
from ibgamer.trainer.laya.student import Student

_NEVER = -1000.0
# The oldest that have what is used here, so that older runtimes load the file.
_IR_VERSION, _OPSETS = 8, {"": 17, "ai.onnx.ml": 3}


def export(student: Student, actions: Sequence[str], policy_hash: str) -> bytes:
    """Only the features that some tree uses are kept, since each takes time to encode."""
    width = len(student.features)
    sums: dict[tuple[float, ...], int] = {}
    trees: dict[str, list[Any]] = defaultdict(list)
    # This first tree is one leaf. It rules out the actions that were never seen.
    _add_node(
        trees, 0, 0, votes={action: 0.0 if action in student.actions else _NEVER for action in range(len(actions))}
    )
    for tree, duel in enumerate(student.duels.values(), 1):
        padded = np.pad(duel.weights, ((0, width - len(duel.weights)), (0, 0)))
        columns = [sums.setdefault(tuple(weights), len(sums)) for weights in padded.T]
        for node, (below, above) in enumerate(zip(duel.below.tolist(), duel.above.tolist(), strict=True)):
            if below < 0:
                _add_node(trees, tree, node, votes=dict(zip(duel.actions, duel.log_chances[node], strict=True)))
            else:
                _add_node(trees, tree, node, split=(columns[duel.axis[node]], duel.level[node], below, above))
    matrix = np.array(list(sums)).T if sums else np.ones((1, 1))
    used = np.flatnonzero(matrix.any(axis=1))
    features: list[Feature] = [student.features[column] for column in used]
    levels = numpy_helper.from_array(np.array(trees.pop("levels"), np.float64))
    settings: dict[str, Any] = {"n_targets": len(actions), "post_transform": "SOFTMAX", **trees}
    (_, multiply), (domain, ensemble) = model_file.OPERATORS
    graph = helper.make_graph(
        [
            helper.make_node(multiply, [model_file.INPUT, "weights"], ["sums"]),
            helper.make_node(
                ensemble, ["sums"], [model_file.OUTPUT], domain=domain, nodes_values_as_tensor=levels, **settings
            ),
        ],
        "laya",
        [helper.make_tensor_value_info(model_file.INPUT, TensorProto.DOUBLE, [None, len(features)])],
        [helper.make_tensor_value_info(model_file.OUTPUT, TensorProto.FLOAT, [None, len(actions)])],
        [numpy_helper.from_array(matrix[used], "weights")],
    )
    opsets = [helper.make_opsetid(*each) for each in _OPSETS.items()]
    model = helper.make_model(graph, ir_version=_IR_VERSION, opset_imports=opsets, producer_name="ibgamer")
    schema = json.dumps({"features": features, "actions": list(actions)})
    helper.set_model_props(
        model, {model_file.FORMAT_KEY: str(FORMAT), model_file.POLICY_KEY: policy_hash, model_file.SCHEMA_KEY: schema}
    )
    return bytes(model.SerializeToString())


def _add_node(
    trees: dict[str, list[Any]],
    tree: int,
    node: int,
    split: tuple[int, float, int, int] = (0, 0.0, 0, 0),
    votes: dict[int, float] | None = None,
) -> None:
    names = ("nodes_featureids", "levels", "nodes_truenodeids", "nodes_falsenodeids")
    mode = "LEAF" if votes else "BRANCH_LEQ"
    entries = [*zip(names, split, strict=True), ("nodes_treeids", tree), ("nodes_nodeids", node), ("nodes_modes", mode)]
    for action, weight in (votes or {}).items():
        entries += [("target_treeids", tree), ("target_nodeids", node)]
        entries += [("target_ids", action), ("target_weights", float(weight))]
    for name, value in entries:
        trees[name].append(value)
