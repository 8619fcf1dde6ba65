format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 300
playing: ibgamer.variable("this", "ecom").running && !ibgamer.variable("this", "ecom").ecom.fin
controls:
  left: [ArrowLeft, a]
  right: [ArrowRight, d]
  up: [ArrowUp, w]
  down: [ArrowDown, s]
  jump: [Space, z]
score:
  - ibgamer.variable("this", "ecom").ecom.scr
  - 'ibgamer.variable("this", "ecom").ecom.fin ? 13 : ibgamer.variable("this", "ecom").stp'
over: ibgamer.variable("this", "ecom").ecom.fin > 0
notes: It has no menu, and a death only repeats the level. Points are given after all 13 levels, so the number of levels cleared also counts; the number on the screen is the keystrokes used. The end was confirmed by setting its variables.
