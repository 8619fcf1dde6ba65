format: 1
playable: true
viewport: [640, 480]
start:
  - wait: 100
  - click: [0.5, 0.8]
  - wait: 1100
  - click: [0.29, 0.38]
  - until: document.querySelector("#hscore").textContent
playing: Boolean(document.querySelector("#hud.active"))
controls:
  left: [ArrowLeft, a]
  right: [ArrowRight, d]
score: ['Number(document.getElementById("hscore").textContent)']
over: 'Boolean(document.querySelector("#defeat.active, #win.active"))'
notes: >-
  A story of 8 s is not play, and the camera's flight over the level that follows counts as a countdown. Jumping is
  optional. Passing a level returns to the menu, and counts as the end.
