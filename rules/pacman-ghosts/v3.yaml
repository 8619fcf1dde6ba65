format: 1
params:
  prey_cells: {value: 8.0, min: 0.0, max: 14.0}
  haste: {value: 0.16, min: 0.0, max: 0.5}
  risk_cells: {value: 60.0, min: 10.0, max: 150.0}
  idle_cells: {value: 0.7, min: 0.0, max: 3.0}
  fading: {value: 0.8, min: 0.5, max: 1.0}
  berth: {value: 1.8, min: 1.2, max: 2.5}
  bite: {value: 1.3, min: 0.8, max: 2.0}
  aiming: {value: 0.7, min: 0.0, max: 1.0}
rules:
  - choose:
      up: max(prey_cells * up.paths[0].prey - haste * up.paths[0].wait_cells - risk_cells * up.paths[0].risk - up.paths[0].detour_cells, prey_cells * up.paths[1].prey - haste * up.paths[1].wait_cells - risk_cells * up.paths[1].risk - up.paths[1].detour_cells, prey_cells * up.paths[2].prey - haste * up.paths[2].wait_cells - risk_cells * up.paths[2].risk - up.paths[2].detour_cells) - idle_cells * up.idled
      down: max(prey_cells * down.paths[0].prey - haste * down.paths[0].wait_cells - risk_cells * down.paths[0].risk - down.paths[0].detour_cells, prey_cells * down.paths[1].prey - haste * down.paths[1].wait_cells - risk_cells * down.paths[1].risk - down.paths[1].detour_cells, prey_cells * down.paths[2].prey - haste * down.paths[2].wait_cells - risk_cells * down.paths[2].risk - down.paths[2].detour_cells) - idle_cells * down.idled
      left: max(prey_cells * left.paths[0].prey - haste * left.paths[0].wait_cells - risk_cells * left.paths[0].risk - left.paths[0].detour_cells, prey_cells * left.paths[1].prey - haste * left.paths[1].wait_cells - risk_cells * left.paths[1].risk - left.paths[1].detour_cells, prey_cells * left.paths[2].prey - haste * left.paths[2].wait_cells - risk_cells * left.paths[2].risk - left.paths[2].detour_cells) - idle_cells * left.idled
      right: max(prey_cells * right.paths[0].prey - haste * right.paths[0].wait_cells - risk_cells * right.paths[0].risk - right.paths[0].detour_cells, prey_cells * right.paths[1].prey - haste * right.paths[1].wait_cells - risk_cells * right.paths[1].risk - right.paths[1].detour_cells, prey_cells * right.paths[2].prey - haste * right.paths[2].wait_cells - risk_cells * right.paths[2].risk - right.paths[2].detour_cells) - idle_cells * right.idled
    why: Keep to the short route, but go some cells out of the way for a blue ghost, and many to avoid any other.
record:
  parent: 2
  author: model, saved without the gate's test for a gain
  why: Report three paths down each way, each the extreme of one fact, and leave the weighing to the rules.
  created: 2026-12-30
  scored:
    mean: 11130.0
    seeds: 2114889263-2114889270
    seconds: 180.0
    lag: '0'
    game_files: d06f93e749d30ef0
    browser: Chrome/156.0.8078.159
    against: 11130.0
  flags: []
  regression_seeds: []
