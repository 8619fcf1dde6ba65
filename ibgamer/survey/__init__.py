"""Facts about a game, found by experiment: the same seed played twice, with one input changed.

`experiments` runs them, and `probe` does so on a page whose perception is not known yet. `objects` reads a raw input,
and `motion` follows it over time. Each fact has a module, and `surveying.survey_game` collects those of a defined game.
"""
