format: 1
params:
  pit_lead_px: {value: 15.0, min: 1.0, max: 60.0}
  wall_lead_px: {value: 45.0, min: 15.0, max: 100.0}
  hazard_lead_px: {value: 55.0, min: 20.0, max: 120.0}
rules:
  - when: pit_px < pit_lead_px or wall_px < wall_lead_px or hazard_px < hazard_lead_px
    do: jump_right
    why: Jump whatever is just ahead, and hold on until it is behind.
  - do: right
    why: The flag is to the right.
record:
  author: model, through brief and submit
  why: 'First draft, untuned: run right, and jump at a fixed distance from pits, walls and hazards.'
  created: 2026-12-26
  scored:
    mean: 4416.84375
    seeds: 4169023789-4169023820
    seconds: 90.0
    lag: '0'
    game_files: 3e8bca4604a2ae0b
    browser: Chrome/156.0.8078.159
    against: 164.375
  flags: []
  regression_seeds: []
