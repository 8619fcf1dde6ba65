format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 300
  - click: [0.5, 0.625]
  - wait: 200
playing: '!_a && P.L > 0'
controls:
  forward: [w, ArrowUp, z]
  back: [s, ArrowDown]
  left: [a, ArrowLeft, q]
  right: [d, ArrowRight]
  look: [move_by, move]
  fire: [click, aim]
score:
  - G._e.cs
over: '!G.ax && P.L <= 0'
notes: Enemies arrive after 10 s. Jumping with Space is optional, for bonuses. The title returns 5 s after death, with the score at 0. Score and death were confirmed by setting its variables.
