"""Judges a game.yaml against a label, by play. The product never reads the labels."""
