format: 1
playable: true
viewport: [800, 700]
start:
  - wait: 500
  - click: [0.69, 0.845]
  - wait: 600
playing: '["#modal", "#unlock_modal"].every((id) => document.querySelector(id).classList.contains("hidden"))'
controls:
  select: [aim]
score:
  - ibgamer.variable("a", "n", "c").points
  - Number(document.querySelector("#points_counter").textContent)
over: null
notes: The counter on the screen rolls towards the points. Arrows with Space and Enter can stand in for the mouse.
