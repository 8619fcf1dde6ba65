format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 100
  - click: [0.5, 0.6]
  - wait: 200
  - click: [0.5, 0.58]
  - wait: 1000
playing: >-
  document.getElementById("game").childElementCount > 0 &&
  document.querySelectorAll("#game-tutorial.hidden, #gameoverscreen.hidden, #winscreen.hidden").length === 3
controls:
  play_card: [pointer, drag]
  end_turn: [aim]
score: ['ibgamer.variable("e", "H", "W").score']
over: 'Boolean(document.querySelector("#gameoverscreen:not(.hidden), #winscreen:not(.hidden)"))'
notes: Cards are dragged out of the hand. Random play did not reach the end, which is from the source.
