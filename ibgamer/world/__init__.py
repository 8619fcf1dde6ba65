"""Many inhabitants on one canvas, driven by rules or by language models.

`world.py` plays one turn, `run.py` a whole run, and `environment.py` offers the world to PettingZoo.
"""

from ibgamer.world.actions import WorldAction

Action = WorldAction  # The name by which users of `parallel_env` import it.
