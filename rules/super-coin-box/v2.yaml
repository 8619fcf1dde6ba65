format: 1
params:
  risk_ms: {value: 6500.0, min: 1000.0, max: 30000.0}
  stamp_ms: {value: 800.0, min: 0.0, max: 3000.0}
rules:
  - choose:
      wait: stamp_ms * wait.stamps - risk_ms * wait.risk - wait.coin_ms
      left: stamp_ms * left.stamps - risk_ms * left.risk - left.coin_ms
      right: stamp_ms * right.stamps - risk_ms * right.risk - right.coin_ms
      jump: stamp_ms * jump.stamps - risk_ms * jump.risk - jump.coin_ms
      jump_left: stamp_ms * jump_left.stamps - risk_ms * jump_left.risk - jump_left.coin_ms
      jump_right: stamp_ms * jump_right.stamps - risk_ms * jump_right.risk - jump_right.coin_ms
    why: Take the quickest way to the coin, paying time to keep clear of danger or to stamp on an enemy. In the air the jumps have no outlook, and drop out.
record:
  parent: 1
  author: model, through submit
  why: Survey each layout, find the shortest way to the coin, and try each action against the enemies' paths.
  created: 2026-12-26
  scored:
    mean: 60.09375
    seeds: 2129231781-2129231812
    seconds: 30.0
    lag: '0'
    game_files: d13c8f3ee0da7e90
    browser: Chrome/156.0.8078.159
    against: 6.34375
  flags: []
  regression_seeds: [1000001]
