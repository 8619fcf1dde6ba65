"""ibgamer learns to play browser games as black boxes."""
