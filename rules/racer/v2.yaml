format: 1
params:
  risk_segments: {value: 7.0, min: 1.0, max: 30.0}
  outside_segments: {value: 4.5, min: 0.0, max: 15.0}
rules:
  - choose:
      gas: -gas.lost_segments - risk_segments * gas.risk - outside_segments * gas.outside
      gas_left: -gas_left.lost_segments - risk_segments * gas_left.risk - outside_segments * gas_left.outside
      gas_right: -gas_right.lost_segments - risk_segments * gas_right.risk - outside_segments * gas_right.outside
      left: -left.lost_segments - risk_segments * left.risk - outside_segments * left.outside
      right: -right.lost_segments - risk_segments * right.risk - outside_segments * right.outside
      wait: -wait.lost_segments - risk_segments * wait.risk - outside_segments * wait.outside
      brake: -brake.lost_segments - risk_segments * brake.risk - outside_segments * brake.outside
    why: Lose the least road, but give up a little for room beside a car, and for the inside of a hard bend.
record:
  parent: 1
  author: model, through submit
  why: Drive three seconds ahead with the game's physics, and weigh lost road against close calls.
  created: 2026-12-26
  scored:
    mean: 3430.75
    seeds: 2061573524-2061573555
    seconds: 60.0
    lag: '0'
    game_files: 76174004e7f00055
    browser: Chrome/156.0.8078.159
    against: 3043.5625
  flags: []
  regression_seeds: []
