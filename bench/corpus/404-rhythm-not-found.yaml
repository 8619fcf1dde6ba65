format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 2000
  - press: Enter
  - wait: 2800
  - press: Enter
  - wait: 1300
playing: (ibgamer.variable("rt", "st", "Ie") === 2 && ibgamer.variable("st", "rt", "Ie") !== 2) || (ibgamer.variable("rt", "st", "Ie") === 1 && ibgamer.variable("fe", "rt", "Ie").active)
controls:
  left_arm: [s]
  head_left: [d]
  head_right: [k]
  right_arm: [l]
  slide: [Space]
score:
  - ibgamer.variable("Ie", "rt", "st").score
over: ibgamer.variable("rt", "st", "Ie") === 5 || (ibgamer.variable("rt", "st", "Ie") === 2 && ibgamer.variable("st", "rt", "Ie") === 2 && !ibgamer.variable("it", "rt", "Ie"))
notes: Any move on the beat scores, but only varied moves can win. The score is shown as a bar, and starts afresh with each of five opponents. The win was not reached. The bar and the loss were confirmed by setting its variables.
