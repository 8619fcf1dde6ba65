"""Engines turn states into actions."""

from ibgamer.engines.engine import Engine, ModelEngine, Observation
from ibgamer.engines.random import RandomEngine
from ibgamer.engines.rules import RulesEngine

__all__ = ["Engine", "ModelEngine", "Observation", "RandomEngine", "RulesEngine"]
