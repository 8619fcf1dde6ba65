"""What a coder is shown: `gather` plays the game for evidence, and `write_brief` turns that into a prompt."""

from ibgamer.briefing.evidence import Evidence, gather
from ibgamer.briefing.leaks import audit, audit_play
from ibgamer.briefing.writing import Attempt, Brief, repair_prompt, write_brief

__all__ = ["Attempt", "Brief", "Evidence", "audit", "audit_play", "gather", "repair_prompt", "write_brief"]
