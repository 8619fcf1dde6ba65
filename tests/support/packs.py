"""Libraries, models and packs for tests."""

import zipfile
from pathlib import Path

import onnx
from onnx import helper

from ibgamer import settings
from ibgamer.formats import parse_yaml
from ibgamer.library.history import Record, Scored
from ibgamer.library.registry import find_game
from ibgamer.packs import packing
from ibgamer.packs.pack import MANIFEST, FileEntry, Manifest, sha256
from support.games import HURDLES_EXTRACTOR, hurdles, hurdles_rules, policy


def trained(leads, game_id="hurdles", extractor=HURDLES_EXTRACTOR, author="ada", **definition):
    """Hurdles in the home, with one more version for each lead. Each is the child of the one that was active."""
    folder = settings.home() / "games" / game_id
    if definition or not folder.exists():
        hurdles(folder, **definition)
    game = find_game(game_id)
    for lead in leads:
        scored = Scored(mean=lead * 10, seeds="1-8", seconds=8, lag="0", game_files="abc", browser="156")
        record = Record(parent=game.history.active(), author=author, why=f"Jump at {lead}.", scored=scored)
        game.history.save(policy(extractor, hurdles_rules(lead)), record, activate=True)
    return game


def tiny_model(policy_hash, weight=1.0, external=False):
    tensor = helper.make_tensor("w", onnx.TensorProto.FLOAT, [1], [weight])
    if external:
        tensor.data_location = onnx.TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value="weights.bin")
    output = helper.make_tensor_value_info("y", onnx.TensorProto.FLOAT, [1])
    model = helper.make_model(
        helper.make_graph([helper.make_node("Constant", [], ["y"], value=tensor)], "g", [], [output])
    )
    helper.set_model_props(model, {"ibgamer.policy_hash": policy_hash})
    return model.SerializeToString()


def pack_files(*games):
    pack, _ = packing.pack_games(games)
    return pack.files() | {MANIFEST: pack.manifest().text().encode()}


def relisted(files):
    """The files, with a manifest whose sizes and hashes match them."""
    entries = {path: FileEntry(size=len(data), sha256=sha256(data)) for path, data in files.items() if path != MANIFEST}
    manifest = parse_yaml(files[MANIFEST].decode(), Manifest, MANIFEST).model_copy(update={"files": entries})
    return files | {MANIFEST: manifest.text().encode()}


def zipped(files, name="pack.zip"):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return name


def contents(folder):
    """Everything in a home but its locks."""
    paths = {path.relative_to(folder): path for path in Path(folder).rglob("*")}
    return {name: path.is_file() and path.read_bytes() for name, path in paths.items() if name.parts[0] != "locks"}
