"""Laya at play: a small model that learnt a version's rules, run in the page or by ONNX Runtime."""

from ibgamer.engines.laya.engine import LayaEngine, load_laya

__all__ = ["LayaEngine", "load_laya"]
