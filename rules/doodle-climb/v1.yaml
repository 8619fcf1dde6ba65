format: 1
params:
  leap_slack_px: {value: 8.0, min: 2.0, max: 20.0}
  haste_ms: {value: 200.0, min: 0.0, max: 800.0}
  slack_ms_per_px: {value: 25.0, min: 0.0, max: 60.0}
  delay_weight: {value: 0.5, min: 0.0, max: 2.0}
  hop_ms: {value: 1200.0, min: 300.0, max: 4000.0}
rules:
  - when: jump.storeys_up > 0 and jump.slack_px > leap_slack_px and jump.climb_ms < min(wait.climb_ms, left.climb_ms, right.climb_ms) + haste_ms
    do: jump
    why: Leap when the next platform is in reach with room for error, unless a later leap makes for a quicker climb.
  - choose:
      wait: slack_ms_per_px * wait.slack_px - wait.climb_ms - delay_weight * wait.leave_ms
      left: slack_ms_per_px * left.slack_px - left.climb_ms - delay_weight * left.leave_ms
      right: slack_ms_per_px * right.slack_px - right.climb_ms - delay_weight * right.leave_ms
      jump: slack_ms_per_px * jump.slack_px - jump.climb_ms - delay_weight * jump.leave_ms - hop_ms
    why: Keep the climb short and stay clear of edges, and get to the next take-off early. A jump with little room, or one that gains no height, must save a lot.
record:
  author: model, through submit
  why: Plan the leaps between moving platforms, and take the quickest that leaves room for error.
  created: 2026-12-26
  scored:
    mean: 88.75625
    seeds: 2854060578-2854060609
    seconds: 60.0
    lag: '0'
    game_files: 7d1625b5d7d93bd8
    browser: Chrome/156.0.8078.159
    against: 6.109375
  flags: []
  regression_seeds: []
