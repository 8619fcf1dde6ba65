"""Improves a game's policy. The loop is `train` in training.py, and the other files are its steps."""
