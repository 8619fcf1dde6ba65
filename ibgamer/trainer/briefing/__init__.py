"""What a coder is shown: `gather` plays the game for evidence, and `write_brief` turns that into a prompt."""

from ibgamer.trainer.briefing.evidence import Evidence, gather
from ibgamer.trainer.briefing.leaks import audit
from ibgamer.trainer.briefing.writing import Attempt, Brief, repair_prompt, write_brief

__all__ = ["Attempt", "Brief", "Evidence", "audit", "gather", "repair_prompt", "write_brief"]
