format: 1
params:
  fear: {value: 20.0, min: 0.0, max: 50.0}
  near_cells: {value: 4.0, min: 1.0, max: 8.0}
rules:
  - choose:
      up: fear * min(up.ghost_cells, near_cells) - up.pill_cells
      down: fear * min(down.ghost_cells, near_cells) - down.pill_cells
      left: fear * min(left.ghost_cells, near_cells) - left.pill_cells
      right: fear * min(right.ghost_cells, near_cells) - right.pill_cells
    why: Go for the nearest pill, unless a ghost is close that way.
record:
  author: model, through brief and submit
  why: 'A first draft: the nearest pill, unless a ghost is close that way.'
  created: 2026-12-26
  scored:
    mean: 450.0
    seeds: 3133002338-3133002369
    seconds: 10.0
    lag: '0'
    game_files: d06f93e749d30ef0
    browser: Chrome/156.0.8078.159
    against: 215.9375
  flags: []
  regression_seeds: []
