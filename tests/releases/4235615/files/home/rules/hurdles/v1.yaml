format: 1
params:
  lead: {value: 9.0, min: 0.0, max: 16.0}
rules:
  - when: frames_to_rock <= lead
    do: jump
record:
  author: submit
  why: Jump.
  created: 2026-12-27
  scored:
    mean: 1.59375
    seeds: 3746481149-3746481180
    seconds: 2.0
    lag: '0'
    game_files: 22859ab9e020f3e4
    browser: Chrome/156.0.8078.159
    against: 0.5625
  flags: []
  regression_seeds: []
