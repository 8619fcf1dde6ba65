format: 1
playable: true
viewport: [1100, 600]
start:
  - press: Space
playing: gameActive
controls:
  left: [a]
  right: [d]
  up: [w]
  down: [s]
score: ['Number(document.getElementById("scoreDisp").textContent)']
over: document.getElementById("gameStatus").textContent.startsWith("Over")
notes: Points come only away from the left edge. K and L are optional attacks that must first be charged.
