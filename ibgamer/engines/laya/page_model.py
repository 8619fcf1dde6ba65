"""A checked model as plain data, for page/policy/laya.js. Zero weights are left out, which is most of them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ibgamer.engines.laya.model_file import LayaModel


def to_page_model(model: LayaModel) -> dict[str, Any]:
    tensors, schema = model.tensors, model.schema
    points = _sparse_sums(tensors["slopes"], tensors["intercepts"]) if schema.aims else []
    aims = zip(schema.aims, points[::2], points[1::2], strict=True)
    return {
        "features": schema.features,
        "terms": _sparse_sums(tensors["terms"], tensors["offsets"]),
        "floors": [None if floor == -np.inf else floor for floor in tensors["floors"].tolist()],
        "sums": _sparse_sums(tensors["weights"], np.zeros(tensors["weights"].shape[1])),
        "trees": model.trees,
        "actions": len(schema.actions),
        "aims": [{"action": action, "x": x, "y": y} for action, x, y in aims],
    }


def _sparse_sums(matrix: NDArray[np.float64], constants: NDArray[np.float64]) -> list[list[float]]:
    """For each column: its constant, and then the row and the value of each weight that is not 0."""
    sums = [[constant] for constant in constants.tolist()]
    for row, column in np.argwhere(matrix).tolist():
        sums[column] += [row, matrix[row, column].item()]
    return sums
