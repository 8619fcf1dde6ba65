"""Engines turn states into actions."""

from ibgamer.engines.blind import BlindEngine
from ibgamer.engines.engine import Engine, ModelEngine, Observation
from ibgamer.engines.random import RandomEngine
from ibgamer.engines.rules import RulesEngine

__all__ = ["BlindEngine", "Engine", "ModelEngine", "Observation", "RandomEngine", "RulesEngine"]
