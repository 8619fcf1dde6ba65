format: 1
params:
  caution: {value: 5.0, min: 0.0, max: 20.0}
rules:
  - choose:
      up: -up.coin_steps - caution * up.cells_short
      down: -down.coin_steps - caution * down.cells_short
      left: -left.coin_steps - caution * left.cells_short
      right: -right.coin_steps - caution * right.cells_short
    why: Take the shortest way to the coin that leaves room for the body.
record:
  author: model, from briefs alone
  why: ''
  created: 2026-12-26
  scored:
    mean: 35.9375
    seeds: 2059796389-2059796420
    seconds: 90.0
    lag: '0'
    game_files: 5de121c59b089636
    browser: Chrome/156.0.8078.159
    against: 0.15625
  flags: []
  regression_seeds: []
