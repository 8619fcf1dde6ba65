"""Engines turn states into actions."""

from ibgamer.engines.engine import Engine, Observation
from ibgamer.engines.random import RandomEngine
from ibgamer.engines.rules import RulesEngine

__all__ = ["Engine", "Observation", "RandomEngine", "RulesEngine"]
