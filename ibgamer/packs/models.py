"""Laya's ONNX files as a pack sees them: parsed as data, never run, and tied to a version by its policy's hash."""

from collections.abc import Iterator
from typing import Any

from ibgamer.errors import InputError
from ibgamer.library.history import History


def policy_hash(data: bytes, name: str) -> str:
    """The hash of the policy that this model learnt. Refuses a model that would make ONNX Runtime open a file."""
    import onnx  # Slow to import, and most of the library's commands open no model.
    from google.protobuf.message import DecodeError  # type: ignore[import-untyped, unused-ignore]

    from ibgamer.engines.laya.model_file import CHOOSING_FORMAT, FORMAT_KEY, FORMATS, POLICY_KEY

    try:
        model = onnx.load_model_from_string(data)
    except DecodeError:
        raise InputError(f"{name} is not an ONNX model. Distil it again, or delete it.") from None
    for part in _parts(model):
        if isinstance(part, onnx.TensorProto) and (part.external_data or part.data_location == part.EXTERNAL):
            raise InputError(f"{name} uses ONNX external data, which could read any file. Do not use this model.")
    metadata = {entry.key: entry.value for entry in model.metadata_props}
    if metadata.get(FORMAT_KEY, CHOOSING_FORMAT) not in FORMATS:
        raise InputError(f"{name} has a format that this ibgamer does not read. Upgrade ibgamer.")
    if POLICY_KEY not in metadata:
        raise InputError(f"{name} is not a Laya model: it names no version. Distil it again, or delete it.")
    return str(metadata[POLICY_KEY])


def models_of(history: History) -> dict[str, bytes]:
    """A game's models, by their policy's hash."""
    files = sorted((history.root / "models" / history.game_id).glob("v*.onnx"))
    return {policy_hash(data, str(file)): data for file in files for data in [file.read_bytes()]}


def _parts(message: Any) -> Iterator[Any]:
    """Every message inside one. Tensors also sit in attributes, subgraphs, sparse tensors and functions."""
    yield message
    for field, value in message.ListFields():
        if field.message_type:
            for inner in [value] if hasattr(value, "ListFields") else value:
                yield from _parts(inner)
