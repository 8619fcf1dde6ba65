format: 1
params:
  harm_ms: {value: 6500.0, min: 1000.0, max: 30000.0}
  close_ms: {value: 1300.0, min: 0.0, max: 6000.0}
  stamp_ms: {value: 800.0, min: 0.0, max: 3000.0}
rules:
  - choose:
      wait: max(stamp_ms * wait[0].stamps - harm_ms * wait[0].harm - close_ms * wait[0].closeness - wait[0].coin_ms, stamp_ms * wait[1].stamps - harm_ms * wait[1].harm - close_ms * wait[1].closeness - wait[1].coin_ms, stamp_ms * wait[2].stamps - harm_ms * wait[2].harm - close_ms * wait[2].closeness - wait[2].coin_ms)
      left: max(stamp_ms * left[0].stamps - harm_ms * left[0].harm - close_ms * left[0].closeness - left[0].coin_ms, stamp_ms * left[1].stamps - harm_ms * left[1].harm - close_ms * left[1].closeness - left[1].coin_ms, stamp_ms * left[2].stamps - harm_ms * left[2].harm - close_ms * left[2].closeness - left[2].coin_ms)
      right: max(stamp_ms * right[0].stamps - harm_ms * right[0].harm - close_ms * right[0].closeness - right[0].coin_ms, stamp_ms * right[1].stamps - harm_ms * right[1].harm - close_ms * right[1].closeness - right[1].coin_ms, stamp_ms * right[2].stamps - harm_ms * right[2].harm - close_ms * right[2].closeness - right[2].coin_ms)
      jump: max(stamp_ms * jump[0].stamps - harm_ms * jump[0].harm - close_ms * jump[0].closeness - jump[0].coin_ms, stamp_ms * jump[1].stamps - harm_ms * jump[1].harm - close_ms * jump[1].closeness - jump[1].coin_ms, stamp_ms * jump[2].stamps - harm_ms * jump[2].harm - close_ms * jump[2].closeness - jump[2].coin_ms)
      jump_left: max(stamp_ms * jump_left[0].stamps - harm_ms * jump_left[0].harm - close_ms * jump_left[0].closeness - jump_left[0].coin_ms, stamp_ms * jump_left[1].stamps - harm_ms * jump_left[1].harm - close_ms * jump_left[1].closeness - jump_left[1].coin_ms, stamp_ms * jump_left[2].stamps - harm_ms * jump_left[2].harm - close_ms * jump_left[2].closeness - jump_left[2].coin_ms)
      jump_right: max(stamp_ms * jump_right[0].stamps - harm_ms * jump_right[0].harm - close_ms * jump_right[0].closeness - jump_right[0].coin_ms, stamp_ms * jump_right[1].stamps - harm_ms * jump_right[1].harm - close_ms * jump_right[1].closeness - jump_right[1].coin_ms, stamp_ms * jump_right[2].stamps - harm_ms * jump_right[2].harm - close_ms * jump_right[2].closeness - jump_right[2].coin_ms)
    why: Take the quickest way to the coin, paying time to keep clear of danger or to stamp on an enemy. In the air the jumps have no outlook, and drop out.
record:
  parent: 2
  author: model, saved without the gate's test for a gain
  why: Report a few trials of each action, each the extreme of one fact, and leave the weighing to the rules.
  created: 2026-12-30
  scored:
    mean: 123.0
    seeds: 2219917957-2219917964
    seconds: 60.0
    lag: '0'
    game_files: d13c8f3ee0da7e90
    browser: Chrome/156.0.8078.159
    against: 105.125
  flags: []
  regression_seeds: [1000001]
