format: 1
params:
  last_tick: {value: 75.0, min: 0.0, max: 200.0}
rules:
  - when: frames_to_rock <= 6 and ticks <= last_tick
    do: jump
record:
  author: submit
  why: Jump.
  created: 2026-12-31
  scored:
    mean: 4.0
    seeds: 4285555143-4285555174
    seconds: 4.0
    lag: '0'
    game_files: 22859ab9e020f3e4
    browser: Chrome/156.0.8078.159
    against: 2.3125
  flags: []
  regression_seeds: []
