format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 100
  - press: Enter
playing: '!document.body.classList.contains("pause")'
controls:
  left: [ArrowLeft, a, q]
  right: [ArrowRight, d]
  up: [ArrowUp, w, z]
  down: [ArrowDown, s]
score: []
over: >-
  document.body.classList.contains("pause") &&
  /shadow put me back|Congratulations/.test(document.getElementById("text").textContent)
notes: >-
  There are no lives. Being caught stops play and sets the level back to its start, so it counts as the end. A later phase
  of typing is left out of the controls.
