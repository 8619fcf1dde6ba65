format: 1
params:
  close_px: {value: 50.0, min: 0.0, max: 100.0}
  pit_step_px: {value: 50.0, min: 0.0, max: 100.0}
  stomp_px: {value: 100.0, min: 0.0, max: 200.0}
  lost_step_px: {value: 20.0, min: 5.0, max: 100.0}
rules:
  - choose:
      run_right: max(run_right[0].gain_px - close_px * run_right[0].closeness - pit_step_px * run_right[0].pit_steps - stomp_px * run_right[0].stomps - lost_step_px * run_right[0].lost_steps, run_right[1].gain_px - close_px * run_right[1].closeness - pit_step_px * run_right[1].pit_steps - stomp_px * run_right[1].stomps - lost_step_px * run_right[1].lost_steps)
      right: max(right[0].gain_px - close_px * right[0].closeness - pit_step_px * right[0].pit_steps - stomp_px * right[0].stomps - lost_step_px * right[0].lost_steps, right[1].gain_px - close_px * right[1].closeness - pit_step_px * right[1].pit_steps - stomp_px * right[1].stomps - lost_step_px * right[1].lost_steps)
      wait: max(wait[0].gain_px - close_px * wait[0].closeness - pit_step_px * wait[0].pit_steps - stomp_px * wait[0].stomps - lost_step_px * wait[0].lost_steps, wait[1].gain_px - close_px * wait[1].closeness - pit_step_px * wait[1].pit_steps - stomp_px * wait[1].stomps - lost_step_px * wait[1].lost_steps)
      left: max(left[0].gain_px - close_px * left[0].closeness - pit_step_px * left[0].pit_steps - stomp_px * left[0].stomps - lost_step_px * left[0].lost_steps, left[1].gain_px - close_px * left[1].closeness - pit_step_px * left[1].pit_steps - stomp_px * left[1].stomps - lost_step_px * left[1].lost_steps)
      run_jump_right: max(run_jump_right[0].gain_px - close_px * run_jump_right[0].closeness - pit_step_px * run_jump_right[0].pit_steps - stomp_px * run_jump_right[0].stomps - lost_step_px * run_jump_right[0].lost_steps, run_jump_right[1].gain_px - close_px * run_jump_right[1].closeness - pit_step_px * run_jump_right[1].pit_steps - stomp_px * run_jump_right[1].stomps - lost_step_px * run_jump_right[1].lost_steps)
      jump_right: max(jump_right[0].gain_px - close_px * jump_right[0].closeness - pit_step_px * jump_right[0].pit_steps - stomp_px * jump_right[0].stomps - lost_step_px * jump_right[0].lost_steps, jump_right[1].gain_px - close_px * jump_right[1].closeness - pit_step_px * jump_right[1].pit_steps - stomp_px * jump_right[1].stomps - lost_step_px * jump_right[1].lost_steps)
      jump: max(jump[0].gain_px - close_px * jump[0].closeness - pit_step_px * jump[0].pit_steps - stomp_px * jump[0].stomps - lost_step_px * jump[0].lost_steps, jump[1].gain_px - close_px * jump[1].closeness - pit_step_px * jump[1].pit_steps - stomp_px * jump[1].stomps - lost_step_px * jump[1].lost_steps)
      jump_left: max(jump_left[0].gain_px - close_px * jump_left[0].closeness - pit_step_px * jump_left[0].pit_steps - stomp_px * jump_left[0].stomps - lost_step_px * jump_left[0].lost_steps, jump_left[1].gain_px - close_px * jump_left[1].closeness - pit_step_px * jump_left[1].pit_steps - stomp_px * jump_left[1].stomps - lost_step_px * jump_left[1].lost_steps)
    why: Gain ground, but give some up to keep clear of enemies and pits, and all of it to stay alive.
record:
  parent: 2
  author: model, saved without the gate's test for a gain
  why: Report the safest and the furthest sequence of keys for each action, and leave the weighing to the rules.
  created: 2026-12-30
  scored:
    mean: 1134.25
    seeds: 2201184511-2201184518
    seconds: 90.0
    lag: '0'
    game_files: 04221ce0d425cb40
    browser: Chrome/156.0.8078.159
    against: 1266.375
  flags: []
  regression_seeds: [1000000, 1000001, 1000002, 1000005, 1000006, 1000007, 1000008, 1000009]
