format: 1
params:
  prey_cells: {value: 8.0, min: 0.0, max: 14.0}
  risk_cells: {value: 60.0, min: 10.0, max: 150.0}
  idle_cells: {value: 0.7, min: 0.0, max: 3.0}
  fading: {value: 0.8, min: 0.5, max: 1.0}
  berth: {value: 1.8, min: 1.2, max: 2.5}
  bite: {value: 1.3, min: 0.8, max: 2.0}
  haste: {value: 0.02, min: 0.0, max: 0.06}
  aiming: {value: 0.7, min: 0.0, max: 1.0}
rules:
  - choose:
      up: prey_cells * up.prey - risk_cells * up.risk - up.detour_cells - idle_cells * up.idled
      down: prey_cells * down.prey - risk_cells * down.risk - down.detour_cells - idle_cells * down.idled
      left: prey_cells * left.prey - risk_cells * left.risk - left.detour_cells - idle_cells * left.idled
      right: prey_cells * right.prey - risk_cells * right.risk - right.detour_cells - idle_cells * right.idled
    why: Keep to the short route, but go some cells out of the way for a blue ghost, and many to avoid any other.
record:
  parent: 1
  author: model, through submit
  why: Keep a short route through the pills, and look nine cells down each way for prey and risk.
  created: 2026-12-26
  scored:
    mean: 3578.75
    seeds: 2975434936-2975434967
    seconds: 60.0
    lag: '0'
    game_files: d06f93e749d30ef0
    browser: Chrome/156.0.8078.159
    against: 2412.1875
  flags: []
  regression_seeds: []
