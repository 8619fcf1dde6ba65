"""A student as ONNX: features and hinges, weighted sums of those, and trees whose log probabilities add up.

A model that aims has one more product, which gives the point of each aim.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from ibgamer.distilling.aims import AimRegression
from ibgamer.distilling.hinges import Floats, Hinge
from ibgamer.distilling.student import Student
from ibgamer.engines.laya import graph, model_file
from ibgamer.policy.encoding import Feature

_NEVER = -1000.0
# The oldest that have what is used here, so that older runtimes load the file.
_IR_VERSION, _OPSETS = 8, {"": 17, "ai.onnx.ml": 3}


def export(
    student: Student, actions: Sequence[str], policy_hash: str, regression: AimRegression | None = None
) -> bytes:
    """The model's file. Only the features that some tree uses are kept, since each takes time to encode."""
    aims = [aim.action for aim in regression.aims] if regression else []
    classes = len(actions) + len(aims)
    width = len(student.features)
    hinges = sorted({hinge for tree in student.trees.values() for curve in tree.curves for hinge in curve.hinges})
    sums: dict[tuple[float, ...], int] = {}
    nodes: dict[str, list[Any]] = defaultdict(list)
    # This first tree is one leaf. It rules out the classes that were never seen.
    _add_node(nodes, 0, 0, votes={each: 0.0 if each in student.actions else _NEVER for each in range(classes)})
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
    if regression and aims:
        features, tensors = _with_aims(features, tensors, regression)
    schema = model_file.Schema(features=features, actions=list(actions), aims=aims)
    model = _assemble(schema, tensors, nodes)
    described = json.dumps(schema.model_dump(exclude=None if aims else {"aims"}))
    helper.set_model_props(
        model,
        {model_file.FORMAT_KEY: schema.format, model_file.POLICY_KEY: policy_hash, model_file.SCHEMA_KEY: described},
    )
    return bytes(model.SerializeToString())


def _assemble(schema: model_file.Schema, tensors: graph.Tensors, nodes: dict[str, list[Any]]) -> ModelProto:
    classes = len(schema.actions) + len(schema.aims)
    levels = numpy_helper.from_array(np.array(nodes.pop("levels"), np.float64))
    ensemble = {"n_targets": classes, "post_transform": "SOFTMAX", "nodes_values_as_tensor": levels, **nodes}
    operators = [*(_operator(each) for each in graph.CLASSIFIER[:-1]), _operator(graph.CLASSIFIER[-1], **ensemble)]
    inputs = [helper.make_tensor_value_info(graph.INPUT, TensorProto.DOUBLE, [1, len(schema.features)])]
    outputs = [helper.make_tensor_value_info(graph.PROBABILITIES, TensorProto.FLOAT, [1, classes])]
    if schema.aims:
        operators.append(_operator(graph.REGRESSOR))
        outputs.append(helper.make_tensor_value_info(graph.POINTS, TensorProto.DOUBLE, [1, 2 * len(schema.aims)]))
    initializers = [numpy_helper.from_array(tensor, name) for name, tensor in tensors.items()]
    return helper.make_model(
        helper.make_graph(operators, "laya", inputs, outputs, initializers),
        ir_version=_IR_VERSION,
        opset_imports=[helper.make_opsetid(*each) for each in _OPSETS.items()],
        producer_name="ibgamer",
    )


def _operator(operator: graph.Operator, **attributes: Any) -> NodeProto:
    return helper.make_node(operator.kind, operator.inputs, operator.outputs, domain=operator.domain, **attributes)


def _with_aims(
    features: list[Feature], tensors: graph.Tensors, regression: AimRegression
) -> tuple[list[Feature], graph.Tensors]:
    """The classifier's features and tensors, with those that the aims need."""
    read, slopes, intercepts = regression.tensors()
    together = list(dict.fromkeys([*features, *read]))
    all_slopes = np.zeros((len(together), len(intercepts)))
    all_slopes[[together.index(feature) for feature in read]] = slopes
    terms = np.pad(tensors["terms"], ((0, len(together) - len(features)), (0, 0)))
    return together, tensors | {"terms": terms, "slopes": all_slopes, "intercepts": intercepts}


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
