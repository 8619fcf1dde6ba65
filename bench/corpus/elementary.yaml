format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 300
  - click: [0.5, 0.245]
  - wait: 600
playing: document.getElementById("timer").className === "run"
controls:
  pop: [aim]
score: ['Number(document.getElementById("score").textContent)']
over: document.getElementById("scores").className === "show"
notes: It ends when no move is left. The timer only sets a bonus.
