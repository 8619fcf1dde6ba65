format: 1
params:
  edge_cost: {value: 1.0, min: 0.0, max: 4.0}
  hole_cost: {value: 4.0, min: 0.0, max: 12.0}
rules:
  - when: place_turns > 0
    do: rotate
    why: Turn first, while the piece is clear of the walls.
  - when: place_dx < 0
    do: left
    why: Line up over the place.
  - when: place_dx > 0
    do: right
    why: Line up over the place.
  - do: down
    why: The sooner it lands, the more pieces there are to score with.
record:
  author: model, from briefs alone
  why: ''
  created: 2026-12-26
  scored:
    mean: 6366.5625
    seeds: 2272461917-2272461948
    seconds: 120.0
    lag: '0'
    game_files: 7157e0e1e6152b71
    browser: Chrome/156.0.8078.159
    against: 192.1875
  flags: []
  regression_seeds: []
