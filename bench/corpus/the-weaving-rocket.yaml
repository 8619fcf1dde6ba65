format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 300
  - press: Space
  - wait: 200
playing: game_state === "playing"
controls:
  weave: [Space]
score:
  - score
over: game_state === "game over"
notes: Each hold of Space steers the other way. Space on the end screen returns to the title and clears the score.
