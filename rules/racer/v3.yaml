format: 1
params:
  crash_segments: {value: 60.0, min: 10.0, max: 200.0}
  close_segments: {value: 7.0, min: 1.0, max: 30.0}
  outside_segments: {value: 4.5, min: 0.0, max: 15.0}
rules:
  - choose:
      gas: -min(gas[0].lost_segments + crash_segments * gas[0].crashes + close_segments * gas[0].closeness + outside_segments * gas[0].outside, gas[1].lost_segments + crash_segments * gas[1].crashes + close_segments * gas[1].closeness + outside_segments * gas[1].outside)
      gas_left: -min(gas_left[0].lost_segments + crash_segments * gas_left[0].crashes + close_segments * gas_left[0].closeness + outside_segments * gas_left[0].outside, gas_left[1].lost_segments + crash_segments * gas_left[1].crashes + close_segments * gas_left[1].closeness + outside_segments * gas_left[1].outside)
      gas_right: -min(gas_right[0].lost_segments + crash_segments * gas_right[0].crashes + close_segments * gas_right[0].closeness + outside_segments * gas_right[0].outside, gas_right[1].lost_segments + crash_segments * gas_right[1].crashes + close_segments * gas_right[1].closeness + outside_segments * gas_right[1].outside)
      left: -min(left[0].lost_segments + crash_segments * left[0].crashes + close_segments * left[0].closeness + outside_segments * left[0].outside, left[1].lost_segments + crash_segments * left[1].crashes + close_segments * left[1].closeness + outside_segments * left[1].outside)
      right: -min(right[0].lost_segments + crash_segments * right[0].crashes + close_segments * right[0].closeness + outside_segments * right[0].outside, right[1].lost_segments + crash_segments * right[1].crashes + close_segments * right[1].closeness + outside_segments * right[1].outside)
      wait: -min(wait[0].lost_segments + crash_segments * wait[0].crashes + close_segments * wait[0].closeness + outside_segments * wait[0].outside, wait[1].lost_segments + crash_segments * wait[1].crashes + close_segments * wait[1].closeness + outside_segments * wait[1].outside)
      brake: -min(brake[0].lost_segments + crash_segments * brake[0].crashes + close_segments * brake[0].closeness + outside_segments * brake[0].outside, brake[1].lost_segments + crash_segments * brake[1].crashes + close_segments * brake[1].closeness + outside_segments * brake[1].outside)
    why: Lose the least road, but give up much to avoid a crash, and a little for room beside a car or the inside of a hard bend.
record:
  parent: 2
  author: model, saved without the gate's test for a gain
  why: Report the quickest and the roomiest course for each action, and leave the weighing to the rules.
  created: 2026-12-30
  scored:
    mean: 3348.25
    seeds: 2043109923-2043109930
    seconds: 60.0
    lag: '0'
    game_files: 8d78aaf83eb08c90
    browser: Chrome/156.0.8078.159
    against: 3426.5
  flags: []
  regression_seeds: []
