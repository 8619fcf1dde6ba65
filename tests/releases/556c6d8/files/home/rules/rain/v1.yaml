format: 1
tick: 33.0
params:
  horizon_ms: {value: 489.2, min: 300.0, max: 1100.0}
  enough_ms: {value: 398.0, min: 200.0, max: 1400.0}
  margin_px: {value: 11.65, min: 0.0, max: 30.0}
  overlap_px: {value: 3.827, min: 0.0, max: 10.0}
  clearance_weight: {value: 1.387, min: 0.0, max: 3.0}
  middle_weight: {value: 0.04763, min: 0.0, max: 0.2}
  reward_weight: {value: 0.3492, min: 0.0, max: 3.0}
  bonus_1: {value: 0.8821, min: -10.0, max: 10.0}
  bonus_2: {value: -1.996, min: -10.0, max: 10.0}
rules:
  - when: after
    choose:
      wait: min(after.wait.safeMs, enough_ms) + clearance_weight * after.wait.clearancePx - middle_weight * after.wait.middlePx - reward_weight * after.wait.rewardPx
      left: min(after.left.safeMs, enough_ms) + clearance_weight * after.left.clearancePx - middle_weight * after.left.middlePx - reward_weight * after.left.rewardPx + bonus_1
      right: min(after.right.safeMs, enough_ms) + clearance_weight * after.right.clearancePx - middle_weight * after.right.middlePx - reward_weight * after.right.rewardPx + bonus_2
    why: Weigh which action stays unhurt for longest, keeps most clear of danger and comes nearest to a reward.
  - do: right
    why: The player is not in sight.
record:
  author: learn
  why: It looks ahead, and takes the action that comes nearest to a reward.
  created: 2026-12-31
  scored:
    mean: 10.25
    seeds: 3353898403-3353898410
    seconds: 5.0
    lag: '0'
    game_files: d2c6c48b9922d111
    browser: Chrome/156.0.8078.159
    against: 1.0
  flags: []
  regression_seeds: []
