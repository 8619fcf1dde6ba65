format: 1
params:
  cruise_px: {value: 30.0, min: 10.0, max: 70.0}
rules:
  - when: key_down
    do: wait
    why: A second press straight after the first would land a frame late.
  - when: flap_room_px > glide_room_px
    do: flap
    why: Flapping now leaves more room at the tightest point ahead.
  - when: flap_room_px == glide_room_px and above_floor_px < cruise_px
    do: flap
    why: With nothing to choose between them, keep level with the next gap.
record:
  parent: 1
  author: model, through brief and submit
  why: Fly two pipes ahead, step by step and allowing for lag, and compare the room that flapping and gliding leave.
  created: 2026-12-26
  scored:
    mean: 3.0
    seeds: 3302886146-3302886177
    seconds: 12.0
    lag: '45'
    game_files: 20945a09292dc406
    browser: Chrome/156.0.8078.159
    against: 0.28125
  flags: []
  regression_seeds: [1000000, 1000001, 1000002, 1000003, 1000004, 1000005, 1000006, 1000007]
