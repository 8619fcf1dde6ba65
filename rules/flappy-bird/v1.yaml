format: 1
params:
  margin_px: {value: 40.0, min: 10.0, max: 80.0}
  look_ahead_s: {value: 0.05, min: 0.0, max: 0.2}
rules:
  - when: above_floor_px - fall_px_per_s * look_ahead_s < margin_px
    do: flap
    why: Flap before sinking too near the floor of the next gap.
record:
  author: model, through brief and submit
  why: 'First draft, untuned: flap before sinking too near the floor of the next gap.'
  created: 2026-12-26
  scored:
    mean: 21.65625
    seeds: 2233313943-2233313974
    seconds: 120.0
    lag: '0'
    game_files: 263937eb3171f5cb
    browser: Chrome/156.0.8078.159
    against: 0.0
  flags: []
  regression_seeds: []
