format: 1
params:
  dodge_s: {value: 0.8, min: 0.2, max: 2.0}
  edge: {value: 0.8, min: 0.5, max: 1.0}
  inside_per_curve: {value: 0.15, min: 0.0, max: 0.25}
  slack: {value: 0.15, min: 0.03, max: 0.6}
rules:
  - when: x > edge
    do: gas_left
    why: Stay on the road.
  - when: x < -edge
    do: gas_right
    why: Stay on the road.
  - when: car.eta_s < dodge_s and car.x > 0
    do: gas_left
    why: Pass on the side with more room.
  - when: car.eta_s < dodge_s
    do: gas_right
    why: Pass on the side with more room.
  - when: x > inside_per_curve * curve + slack
    do: gas_left
    why: Keep to the middle, or to the inside of a bend.
  - when: x < inside_per_curve * curve - slack
    do: gas_right
    why: Keep to the middle, or to the inside of a bend.
  - do: gas
    why: Only distance counts.
record:
  author: model, through brief and submit
  why: 'First draft: full gas, keep to the inside, and dodge the nearest car.'
  created: 2026-12-26
  scored:
    mean: 2987.0625
    seeds: 2072092197-2072092228
    seconds: 60.0
    lag: '0'
    game_files: 76174004e7f00055
    browser: Chrome/156.0.8078.159
    against: 34.5
  flags: []
  regression_seeds: []
