format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 300
  - press: Enter
  - wait: 200
playing: gameState === 2
controls:
  left: [ArrowLeft]
  right: [ArrowRight]
score:
  - score
over: gameState === 3
notes: The title shows the game running behind it, and `score` counts there too. ArrowUp is a jump that the game does not mention.
