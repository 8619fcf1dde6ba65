format: 1
playable: true
viewport: [800, 800]
start:
  - wait: 300
  - click: [0.42, 0.115]
  - wait: 300
playing: document.querySelector("#hud").style.display === "block" && !gameState.gameOver
controls:
  choose: [aim]
score:
  - gameState.roundWins[1]
  - gameState.roundWins[1] - gameState.roundWins[2]
over: gameState.gameOver
notes: The score is the rounds won, in a match of three. A turn is a click on a wheel, on a cell and on Validate. No point was scored in the check.
