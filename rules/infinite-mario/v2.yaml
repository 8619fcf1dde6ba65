format: 1
params:
  risk_px: {value: 50.0, min: 0.0, max: 100.0}
  lost_step_px: {value: 20.0, min: 5.0, max: 100.0}
rules:
  - choose:
      run_right: run_right.gain_px - risk_px * run_right.risk - lost_step_px * run_right.lost_steps
      right: right.gain_px - risk_px * right.risk - lost_step_px * right.lost_steps
      wait: wait.gain_px - risk_px * wait.risk - lost_step_px * wait.lost_steps
      left: left.gain_px - risk_px * left.risk - lost_step_px * left.lost_steps
      run_jump_right: run_jump_right.gain_px - risk_px * run_jump_right.risk - lost_step_px * run_jump_right.lost_steps
      jump_right: jump_right.gain_px - risk_px * jump_right.risk - lost_step_px * jump_right.lost_steps
      jump: jump.gain_px - risk_px * jump.risk - lost_step_px * jump.lost_steps
      jump_left: jump_left.gain_px - risk_px * jump_left.risk - lost_step_px * jump_left.lost_steps
    why: Gain ground, but give some up to keep clear of enemies, and all of it to stay alive.
record:
  parent: 1
  author: model, through brief and submit
  why: Play each action a second ahead with the game's physics, and weigh ground gained against close calls and death.
  created: 2026-12-26
  scored:
    mean: 1269.0
    seeds: 3137208185-3137208216
    seconds: 90.0
    lag: '0'
    game_files: 04221ce0d425cb40
    browser: Chrome/156.0.8078.159
    against: 126.25
  flags: []
  regression_seeds: [1000000, 1000001, 1000002, 1000005, 1000006, 1000007, 1000008, 1000009]
