format: 1
extractor: 1
params:
  lead: {value: 5.983, min: 0.0, max: 16.0}
rules:
  - when: frames_to_rock <= lead
    do: jump
record:
  parent: 1
  author: search
  why: Tuned the params.
  created: 2026-12-27
  scored:
    mean: 3.15625
    seeds: 2243744489-2243744520
    seconds: 2.0
    lag: '0'
    game_files: 22859ab9e020f3e4
    browser: Chrome/156.0.8078.159
    against: 2.03125
  flags: []
  regression_seeds: [1000000, 1000001, 1000002, 1000003, 1000006, 1000007, 1000008, 1000010]
