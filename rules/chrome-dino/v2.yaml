format: 1
params:
  margin_px: {value: 12.0, min: -10.0, max: 30.0}
  last_chance_ms: {value: 110.0, min: 40.0, max: 220.0}
  slack_px: {value: 12.0, min: 0.0, max: 30.0}
  inset_px: {value: 8.0, min: 0.0, max: 20.0}
  drop_margin_ms: {value: 25.0, min: 0.0, max: 100.0}
  duck_room_px: {value: 20.0, min: 10.0, max: 60.0}
rules:
  - when: air_ms > 0 and (threat.clear_px > -slack_px or threat.eta_ms < last_chance_ms and threat.bottom_px < duck_room_px)
    do: wait
    why: This jump gets over the obstacle, so see it through.
  - when: height_px > 0
    do: duck
    why: Drop fast, to be ready for the next obstacle.
  - when: threat.bottom_px >= duck_room_px and threat.eta_ms < 300
    do: duck
    why: There is room underneath.
  - when: key_down
    do: wait
    why: The press came too soon, and only a fresh one jumps.
  - when: threat.bottom_px < duck_room_px and (threat.clear_px > margin_px or 0 < threat.eta_ms < last_chance_ms)
    do: jump
    why: Take the first jump that clears it, which is also the first to land.
record:
  parent: 1
  author: model, through brief and submit
  why: Predict the jump and each obstacle's arrival, duck under birds, and look ahead by the lag.
  created: 2026-12-26
  scored:
    mean: 1463.0
    seeds: 2944652530-2944652561
    seconds: 90.0
    lag: '0'
    game_files: dae04ea3d14cb185
    browser: Chrome/156.0.8078.159
    against: 653.46875
  flags: []
  regression_seeds: [1000000, 1000001, 1000002, 1000003, 1000004, 1000005, 1000007, 1000008]
