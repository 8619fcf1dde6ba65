format: 1
params:
  jump_lead_ms: {value: 160.0, min: 40.0, max: 350.0}
  duck_lead_ms: {value: 250.0, min: 50.0, max: 600.0}
  duck_room_px: {value: 20.0, min: 10.0, max: 60.0}
rules:
  - when: threat.bottom_px >= duck_room_px and threat.eta_ms < duck_lead_ms
    do: duck
    why: There is room under this pterodactyl.
  - when: threat.eta_ms < jump_lead_ms
    do: jump
    why: Leave the ground early enough to clear it, and hold on for a full jump.
record:
  author: model, through brief and submit
  why: 'First draft, untuned: jump a fixed time before an obstacle, and duck under what leaves room.'
  created: 2026-12-26
  scored:
    mean: 104.59375
    seeds: 3325627761-3325627792
    seconds: 10.0
    lag: '0'
    game_files: dae04ea3d14cb185
    browser: Chrome/156.0.8078.159
    against: 50.5
  flags: []
  regression_seeds: []
