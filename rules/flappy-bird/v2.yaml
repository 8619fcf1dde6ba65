format: 1
params:
  cruise_px: {value: 35.0, min: 10.0, max: 80.0}
rules:
  - when: flap_room_px > glide_room_px
    do: flap
    why: Flapping now leaves more room at the tightest point ahead.
  - when: flap_room_px == glide_room_px and above_floor_px < cruise_px
    do: flap
    why: With nothing to choose between them, keep level with the next gap.
record:
  parent: 1
  author: model, through brief and submit
  why: Fly a second ahead through drifting gaps, and compare the room that flapping and gliding leave. Looks ahead by the lag.
  created: 2026-12-26
  scored:
    mean: 40.0
    seeds: 3194785133-3194785164
    seconds: 50.0
    lag: '0'
    game_files: 263937eb3171f5cb
    browser: Chrome/156.0.8078.159
    against: 21.9375
  flags: []
  regression_seeds: [1000000, 1000001, 1000002, 1000003, 1000004, 1000005, 1000006, 1000007]
