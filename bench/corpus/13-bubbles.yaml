format: 1
playable: true
viewport: [400, 640]
start:
  - wait: 200
  - click: [0.66, 0.367]
  - wait: 200
playing: N === Gt && !A && !F
controls:
  shoot: [aim]
  colour: [wheel]
score: [Se]
over: A === true
notes: Only the wheel changes the colour of a shot, without which most groups cannot be popped.
