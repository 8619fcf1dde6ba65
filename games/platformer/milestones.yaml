# How far a run of `ibgamer agent` got. Page expressions, for measuring only: no model sees them.
format: 1
milestones:
  survive: game.seconds >= 10 && !game.over
  one pit: game.pitsCrossed >= 1
  two pits: game.pitsCrossed >= 2
  a stomp: game.stomps >= 1
  the flag: game.won
