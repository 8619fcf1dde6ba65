"""The Python API: the functions at the top of `ibgamer`, the Gymnasium environment and the pytest plugin."""
