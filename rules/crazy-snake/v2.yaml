format: 1
params:
  foresight: {value: 1.0, min: 0.0, max: 2.0}
  caution: {value: 2.0, min: 0.0, max: 20.0}
rules:
  - choose:
      up: -up.coin_steps - foresight * up.next_coin_steps - caution * up.cells_short
      down: -down.coin_steps - foresight * down.next_coin_steps - caution * down.cells_short
      left: -left.coin_steps - foresight * left.next_coin_steps - caution * left.cells_short
      right: -right.coin_steps - foresight * right.next_coin_steps - caution * right.cells_short
    why: Take the shortest way to this coin and the next that leaves room for the body.
record:
  parent: 1
  author: model, through brief and submit
  why: Look one coin ahead, and know exactly when the tail leaves a cell.
  created: 2026-12-26
  scored:
    mean: 36.984375
    seeds: 2478810214-2478810277
    seconds: 90.0
    lag: '0'
    game_files: 5de121c59b089636
    browser: Chrome/156.0.8078.159
    against: 35.34375
  flags: []
  regression_seeds: []
