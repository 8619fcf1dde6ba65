format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 300
  - click: [0.5, 0.75]
  - wait: 200
playing: objectFactory.gameState === "playing"
controls:
  rise: [Space]
score:
  - 'objectFactory.gameState === "gameOver" ? objectFactory.previousScore : (objectFactory.score ?? 0)'
over: objectFactory.gameState === "gameOver"
notes: Only a click on PLAY starts it, after the pointer has moved there. The ball rises while Space is held. No point was scored in the check.
