format: 1
params:
  cruise_px: {value: 22.0, min: 10.0, max: 60.0}
  lead_s: {value: 0.033, min: 0.0, max: 0.2}
rules:
  - when: above_floor_px - lead_s * fall_px_per_s < cruise_px
    do: flap
    why: Flap just before sinking to the floor of the next gap.
record:
  author: model, through brief and submit
  why: 'A first draft: flap just before sinking to the floor of the next gap.'
  created: 2026-12-26
  scored:
    mean: 4.5625
    seeds: 3070987518-3070987549
    seconds: 15.0
    lag: '0'
    game_files: 0c512e52e1e26fbe
    browser: Chrome/156.0.8078.159
    against: 0.0
  flags: []
  regression_seeds: []
