format: 1
params:
  wall_lead_px: {value: 24.0, min: 5.0, max: 60.0}
  pit_lead_px: {value: 8.0, min: 0.0, max: 40.0}
  enemy_lead_px: {value: 40.0, min: 15.0, max: 90.0}
rules:
  - when: rising and not on_ground
    do: jump_right
    why: Hold the jump for its full height.
  - when: on_ground and not jump_held and (wall_px < wall_lead_px or pit_px < pit_lead_px or enemy_px < enemy_lead_px)
    do: jump_right
    why: Jump whatever is just ahead.
  - do: right
    why: The exit is to the right.
record:
  author: model, through brief and submit
  why: 'First draft: walk right, and jump at walls, pits and enemies.'
  created: 2026-12-26
  scored:
    mean: 193.296875
    seeds: 3026558488-3026558551
    seconds: 90.0
    lag: '0'
    game_files: 04221ce0d425cb40
    browser: Chrome/156.0.8078.159
    against: 43.921875
  flags: []
  regression_seeds: []
