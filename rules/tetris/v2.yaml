format: 1
params:
  hole: {value: 2.0, min: 0.0, max: 12.0}
  roof: {value: 10.0, min: 0.0, max: 20.0}
  edge: {value: 1.0, min: 0.0, max: 4.0}
  pit: {value: 1.1, min: 0.0, max: 4.0}
  shaft: {value: 3.0, min: 0.0, max: 10.0}
  cheap: {value: 2.0, min: 0.0, max: 10.0}
  press: {value: 0.03, min: 0.01, max: 0.5}
  safe_rows: {value: 6.0, min: 0.0, max: 10.0}
rules:
  - choose:
      down: -down.height - hole * down.holes - roof * down.roofs - edge * down.edges - pit * down.pits - shaft * down.shaft_blocks - cheap * down.cheap_rows - press * down.presses
      left: -left.height - hole * left.holes - roof * left.roofs - edge * left.edges - pit * left.pits - shaft * left.shaft_blocks - cheap * left.cheap_rows - press * left.presses
      right: -right.height - hole * right.holes - roof * right.roofs - edge * right.edges - pit * right.pits - shaft * right.shaft_blocks - cheap * right.cheap_rows - press * right.presses
      rotate: -rotate.height - hole * rotate.holes - roof * rotate.roofs - edge * rotate.edges - pit * rotate.pits - shaft * rotate.shaft_blocks - cheap * rotate.cheap_rows - press * rotate.presses
    why: Press the key that leads to the lowest, tidiest well, and save rows to clear four at once while that is safe.
record:
  parent: 1
  author: model, through brief and submit
  why: Save rows for four-row clears while the stack is low, and let the rules compare the keys.
  created: 2026-12-26
  scored:
    mean: 7936.875
    seeds: 2466744094-2466744125
    seconds: 120.0
    lag: '0'
    game_files: 7157e0e1e6152b71
    browser: Chrome/156.0.8078.159
    against: 6333.75
  flags: []
  regression_seeds: []
