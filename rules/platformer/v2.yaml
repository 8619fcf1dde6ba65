format: 1
params:
  pit_lead_px: {value: 15.0, min: 1.0, max: 60.0}
  wall_lead_px: {value: 45.0, min: 15.0, max: 100.0}
  hazard_lead_px: {value: 55.0, min: 20.0, max: 120.0}
  coin_lead_px: {value: 35.0, min: 0.0, max: 100.0}
  clear_run_px: {value: 220.0, min: 150.0, max: 400.0}
rules:
  - when: pit_px < pit_lead_px or wall_px < wall_lead_px or hazard_px < hazard_lead_px
    do: jump_right
    why: Jump whatever is just ahead, and hold on until it is behind.
  - when: high_coin_px < coin_lead_px and min(pit_px, hazard_px) > clear_run_px
    do: jump_right
    why: Jump for a coin, if there is room to land before the next danger.
  - do: right
    why: The flag is to the right.
record:
  parent: 1
  author: model, through brief and submit
  why: Also jump for coins where there is room to land.
  created: 2026-12-26
  scored:
    mean: 4489.09375
    seeds: 4136918662-4136918693
    seconds: 90.0
    lag: '0'
    game_files: 3e8bca4604a2ae0b
    browser: Chrome/156.0.8078.159
    against: 4421.0625
  flags: []
  regression_seeds: []
