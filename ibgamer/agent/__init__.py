"""A language model plays directly: `opening.open_screen` gives a Screen, and `running.run_agent` has a model play it.

`turns.py` is one turn of that loop. To move without a model, give a MoveExecutor what GameControls parses.
"""
