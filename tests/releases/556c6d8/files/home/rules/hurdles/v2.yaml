format: 1
extractor: 1
params:
  last_tick: {value: 159.5, min: 0.0, max: 200.0}
rules:
  - when: frames_to_rock <= 6 and ticks <= last_tick
    do: jump
record:
  parent: 1
  author: search
  why: Tuned the params.
  created: 2026-12-31
  scored:
    mean: 6.25
    seeds: 2364662563-2364662578
    seconds: 4.0
    lag: '0'
    game_files: 22859ab9e020f3e4
    browser: Chrome/156.0.8078.159
    against: 3.9375
  flags: []
  regression_seeds: [1000000, 1000001, 1000002, 1000003, 1000004, 1000005, 1000006, 1000007]
