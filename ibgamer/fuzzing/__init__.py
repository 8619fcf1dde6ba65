"""Looks for page errors and freezes with random inputs, and shrinks each to a short replay."""

from ibgamer.fuzzing.search import Finding, Fuzzed, fuzz

__all__ = ["Finding", "Fuzzed", "fuzz"]
