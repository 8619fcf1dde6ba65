"""The one ONNX graph that a model may have, and the reading of its numbers.

ONNX Runtime and the page both run a model, so whatever only one of them would heed is refused, with a ValueError.
"""

from typing import Any, NamedTuple

import numpy as np
import onnx
from numpy.typing import NDArray

INPUT, PROBABILITIES, POINTS = "features", "probabilities", "points"


class Operator(NamedTuple):
    """One node of the graph."""

    domain: str
    kind: str
    inputs: list[str]
    outputs: list[str]


CLASSIFIER = [
    Operator("", "Gemm", [INPUT, "terms", "offsets"], ["distances"]),
    Operator("", "Max", ["distances", "floors"], ["bent"]),
    Operator("", "MatMul", ["bent", "weights"], ["sums"]),
    Operator("ai.onnx.ml", "TreeEnsembleRegressor", ["sums"], [PROBABILITIES]),
]
REGRESSOR = Operator("", "Gemm", [INPUT, "slopes", "intercepts"], [POINTS])

Tensors = dict[str, NDArray[np.float64]]
# Its root is first. A split is [sum, level, node below, node above], and a leaf is [[class, vote, class, vote, ...]].
Tree = list[list[Any]]

_SPLIT_LISTS = [f"nodes_{part}" for part in ("treeids", "nodeids", "featureids", "truenodeids", "falsenodeids")]
_VOTE_LISTS = [f"target_{part}" for part in ("treeids", "nodeids", "ids")]
_ATTRIBUTES = {
    **dict.fromkeys([*_SPLIT_LISTS, *_VOTE_LISTS], "ints"),
    "n_targets": "i",
    "nodes_modes": "strings",
    "nodes_values_as_tensor": "t",
    "post_transform": "s",
    "target_weights": "floats",
}
_LARGEST_VOTE = 1e6


def read_graph(model: onnx.ModelProto, features: int, actions: int, aims: int) -> tuple[Tensors, list[Tree]]:
    """The tensors and trees of a model that should have so many features, actions and aims."""
    graph = model.graph
    operators = [(node.domain, node.op_type, list(node.input), list(node.output)) for node in graph.node]
    _require(operators == ([*CLASSIFIER, REGRESSOR] if aims else CLASSIFIER))
    _require(not model.functions and not graph.sparse_initializer)
    ensemble = graph.node[len(CLASSIFIER) - 1]
    _require(not any(node.attribute for node in graph.node if node.op_type != ensemble.op_type))

    tensors = [(tensor.name, _doubles(tensor)) for tensor in graph.initializer]
    terms, sums = dict(tensors).get("weights", np.zeros(0)).shape
    # Broadcasting could make a few small tensors ask for gigabytes.
    shapes = {"terms": (features, terms), "offsets": (terms,), "floors": (terms,), "weights": (terms, sums)}
    shapes |= {"slopes": (features, 2 * aims), "intercepts": (2 * aims,)} if aims else {}
    _require([(name, tensor.shape) for name, tensor in tensors] == list(shapes.items()) and terms > 0)
    for name, tensor in tensors:
        _require(np.isfinite(tensor[tensor != -np.inf] if name == "floors" else tensor).all())
    return dict(tensors), _read_trees(ensemble, sums, actions + aims)


def _read_trees(ensemble: onnx.NodeProto, sums: int, classes: int) -> list[Tree]:
    _require(sorted(each.name for each in ensemble.attribute) == sorted(_ATTRIBUTES))
    for each in ensemble.attribute:
        _require({field.name for field, _ in each.ListFields()} == {"name", "type", _ATTRIBUTES[each.name]})
    values = {each.name: getattr(each, _ATTRIBUTES[each.name]) for each in ensemble.attribute}
    levels = _doubles(values["nodes_values_as_tensor"])
    _require((values["n_targets"], values["post_transform"], levels.ndim) == (classes, b"SOFTMAX", 1))

    trees: list[Tree] = []
    nodes = zip(*(values[name] for name in _SPLIT_LISTS), values["nodes_modes"], levels.tolist(), strict=True)
    for tree, node, column, below, above, mode, level in nodes:
        if node == 0 or not trees:
            trees.append([])
        _require((tree, node) == (len(trees) - 1, len(trees[-1])))
        # A split leads only to later nodes, so no walk goes round.
        is_split = mode == b"BRANCH_LEQ" and 0 <= column < sums and node < min(below, above) and np.isfinite(level)
        _require(is_split or mode == b"LEAF")
        trees[-1].append([column, level, below, above] if is_split else [[]])
    _require(all(child < len(tree) for tree in trees for node in tree for child in node[2:]))

    votes = list(zip(*(values[name] for name in _VOTE_LISTS), values["target_weights"], strict=True))
    for tree, node, target, vote in votes:
        _require(0 <= tree < len(trees) and 0 <= node < len(trees[tree]) and len(trees[tree][node]) == 1)
        _require(0 <= target < classes and abs(vote) <= _LARGEST_VOTE)
        trees[tree][node][0] += [target, vote]
    _require([vote[:2] for vote in votes] == sorted(vote[:2] for vote in votes))
    return trees


def _doubles(tensor: onnx.TensorProto) -> NDArray[np.float64]:
    """A tensor's numbers, which must be in the file itself."""
    _require({field.name for field, _ in tensor.ListFields()} <= {"name", "dims", "data_type", "raw_data"})
    _require(tensor.data_type == onnx.TensorProto.DOUBLE)
    return np.frombuffer(tensor.raw_data, "<f8").reshape(tuple(tensor.dims))


def _require(holds: object) -> None:
    if not holds:
        raise ValueError("not the graph of a Laya model")
