format: 1
extractor: 1
params: {}
rules:
  - when: frames_to_rock <= 6
    do: jump
record:
  parent: 1
  author: command/sh
  why: Jump later.
  created: 2026-12-27
  scored:
    mean: 3.09375
    seeds: 2417963864-2417963895
    seconds: 2.0
    lag: '0'
    game_files: 22859ab9e020f3e4
    browser: Chrome/156.0.8078.159
    against: 1.71875
  flags: []
  regression_seeds: [1000000, 1000001, 1000002, 1000003, 1000006, 1000007, 1000008, 1000010]
