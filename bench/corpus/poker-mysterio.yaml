format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 500
  - click: [0.75, 0.5]
  - wait: 1000
playing: _ === "playing" || _ === "evaluating"
controls:
  pick: [aim]
score:
  - W
over: _ === "gameOver"
notes: Only a click on the card table, the second of its two canvases, starts it. The end was confirmed with a shortened deck.
