format: 1
params:
  last_tick: {value: 75.0, min: 0.0, max: 200.0}
rules:
  - when: frames_to_rock <= 6 and ticks <= last_tick
    do: jump
