format: 1
extractor: 1
params: {}
rules:
  - when: frames_to_rock <= 6
    do: jump
record:
  parent: 1
  author: command/sh
  why: Never stop.
  created: 2026-12-31
  scored:
    mean: 6.375
    seeds: 4233510633-4233510648
    seconds: 4.0
    lag: '0'
    game_files: 22859ab9e020f3e4
    browser: Chrome/156.0.8078.159
    against: 4.125
  flags: []
  regression_seeds: [1000000, 1000001, 1000002, 1000003, 1000004, 1000005, 1000006, 1000007]
