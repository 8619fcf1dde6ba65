"""Laya at play: a small classifier that learnt a version's rules, run by ONNX Runtime."""

from ibgamer.engines.laya.engine import LayaEngine, load_laya

__all__ = ["LayaEngine", "load_laya"]
