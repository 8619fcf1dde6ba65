format: 1
tick: 17.0
params:
  reach_deg: {value: 7.0, min: 2.0, max: 10.0}
rules:
  - when: taps_pending == 0 and miss_deg < reach_deg
    do: tap
    why: The bar points at the ball, and a second tap would end the game.
record:
  author: model, from briefs alone
  why: ''
  created: 2026-12-26
  scored:
    mean: 48.4375
    seeds: 3112228557-3112228588
    seconds: 60.0
    lag: '0'
    game_files: 6beb4d8370217c95
    browser: Chrome/156.0.8078.159
    against: 0.0
  flags: []
  regression_seeds: []
