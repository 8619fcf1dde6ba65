"""How a game works, from recorded play: its kinds of object, the player, its motion and what matters to it."""
