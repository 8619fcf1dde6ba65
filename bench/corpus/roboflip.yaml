format: 1
playable: true
viewport: [720, 480]
start:
  - wait: 5000
  - press: Space
  - wait: 3000
  - press: Space
  - wait: 1500
playing: (({ state }) => state instanceof $.Play && !state.gameover)(ibgamer.variable("t"))
controls:
  jump: [Space]
  shoot: [Shift]
score: ['ibgamer.variable("t").score']
over: ibgamer.variable("t").state.gameover === true || ibgamer.variable("t").state instanceof $.Gameover
notes: A splash, a title and a tutorial come first. The window must be wider than tall. Random play did not score.
