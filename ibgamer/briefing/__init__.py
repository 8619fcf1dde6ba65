"""What a coder is shown: `gather` plays the game for evidence, and `write_brief` turns that into a prompt."""

from ibgamer.briefing.evidence import Evidence, gather
from ibgamer.briefing.leaks import audit
from ibgamer.briefing.writing import Attempt, Brief, repair_prompt, write_brief

__all__ = ["Attempt", "Brief", "Evidence", "audit", "gather", "repair_prompt", "write_brief"]
