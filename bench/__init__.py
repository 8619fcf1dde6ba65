"""The benchmark behind scripts/bench. It is not part of the package."""
