# Written by `ibgamer add` (8fd02462; given: start actions goal score over perception input viewport).
# Edit it freely: `add` replaces an edited file only with --force.
format: 1
name: Hurdles
url: ../../../hurdles/index.html

# What the player should do, in plain words.
goal: Jump the rocks.

viewport: [160, 80]

# What a policy gets to see.
perception: canvas2d

# From the loaded page to the first decision. A wait is in game milliseconds.
start: []

# The first is the idle action. Rename the others for what they do, before you train.
actions:
  wait: {}
  jump: {press: [Space]}

# A page expression, for measuring only. Higher is better.
score: game.score

# A page expression that is true once the game has ended.
over: game.over

# Game milliseconds between decisions.
tick: 33

# Game time of an episode.
seconds: 4
