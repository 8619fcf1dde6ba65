"""Fuzz testing: looks for page errors and freezes with random inputs, and shrinks each to a short replay."""
