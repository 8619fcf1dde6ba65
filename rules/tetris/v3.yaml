format: 1
params:
  hole: {value: 2.0, min: 0.0, max: 12.0}
  roof: {value: 10.0, min: 0.0, max: 20.0}
  edge: {value: 1.0, min: 0.0, max: 4.0}
  pit: {value: 1.0, min: 0.0, max: 4.0}
  shaft: {value: 3.0, min: 0.0, max: 10.0}
  cheap: {value: 2.0, min: 0.0, max: 10.0}
  key: {value: 0.03, min: 0.01, max: 0.5}
  safe_rows: {value: 8.0, min: 0.0, max: 10.0}
rules:
  - choose:
      down: -(down[0].height + hole*down[0].holes + roof*down[0].roofs + edge*down[0].edges + pit*down[0].pits + shaft*down[0].in_shaft + cheap*down[0].spent + key*down[0].keys)
      left: -min(left[0].height + hole*left[0].holes + roof*left[0].roofs + edge*left[0].edges + pit*left[0].pits + shaft*left[0].in_shaft + cheap*left[0].spent + key*left[0].keys, left[1].height + hole*left[1].holes + roof*left[1].roofs + edge*left[1].edges + pit*left[1].pits + shaft*left[1].in_shaft + cheap*left[1].spent + key*left[1].keys, left[2].height + hole*left[2].holes + roof*left[2].roofs + edge*left[2].edges + pit*left[2].pits + shaft*left[2].in_shaft + cheap*left[2].spent + key*left[2].keys, left[3].height + hole*left[3].holes + roof*left[3].roofs + edge*left[3].edges + pit*left[3].pits + shaft*left[3].in_shaft + cheap*left[3].spent + key*left[3].keys, left[4].height + hole*left[4].holes + roof*left[4].roofs + edge*left[4].edges + pit*left[4].pits + shaft*left[4].in_shaft + cheap*left[4].spent + key*left[4].keys)
      right: -min(right[0].height + hole*right[0].holes + roof*right[0].roofs + edge*right[0].edges + pit*right[0].pits + shaft*right[0].in_shaft + cheap*right[0].spent + key*right[0].keys, right[1].height + hole*right[1].holes + roof*right[1].roofs + edge*right[1].edges + pit*right[1].pits + shaft*right[1].in_shaft + cheap*right[1].spent + key*right[1].keys, right[2].height + hole*right[2].holes + roof*right[2].roofs + edge*right[2].edges + pit*right[2].pits + shaft*right[2].in_shaft + cheap*right[2].spent + key*right[2].keys, right[3].height + hole*right[3].holes + roof*right[3].roofs + edge*right[3].edges + pit*right[3].pits + shaft*right[3].in_shaft + cheap*right[3].spent + key*right[3].keys, right[4].height + hole*right[4].holes + roof*right[4].roofs + edge*right[4].edges + pit*right[4].pits + shaft*right[4].in_shaft + cheap*right[4].spent + key*right[4].keys)
      rotate: -min(rotate[0].height + hole*rotate[0].holes + roof*rotate[0].roofs + edge*rotate[0].edges + pit*rotate[0].pits + shaft*rotate[0].in_shaft + cheap*rotate[0].spent + key*rotate[0].keys, rotate[1].height + hole*rotate[1].holes + roof*rotate[1].roofs + edge*rotate[1].edges + pit*rotate[1].pits + shaft*rotate[1].in_shaft + cheap*rotate[1].spent + key*rotate[1].keys, rotate[2].height + hole*rotate[2].holes + roof*rotate[2].roofs + edge*rotate[2].edges + pit*rotate[2].pits + shaft*rotate[2].in_shaft + cheap*rotate[2].spent + key*rotate[2].keys, rotate[3].height + hole*rotate[3].holes + roof*rotate[3].roofs + edge*rotate[3].edges + pit*rotate[3].pits + shaft*rotate[3].in_shaft + cheap*rotate[3].spent + key*rotate[3].keys, rotate[4].height + hole*rotate[4].holes + roof*rotate[4].roofs + edge*rotate[4].edges + pit*rotate[4].pits + shaft*rotate[4].in_shaft + cheap*rotate[4].spent + key*rotate[4].keys)
    why: Press the key that leads to the lowest, tidiest well, and save rows to clear four at once while that is safe.
record:
  parent: 2
  author: model, saved without the gate's test for a gain
  why: Report a few drops for each key, each the extreme of one fact, and leave the weighing to the rules.
  created: 2026-12-30
  scored:
    mean: 8290.0
    seeds: 2100881826-2100881833
    seconds: 120.0
    lag: '0'
    game_files: 7157e0e1e6152b71
    browser: Chrome/156.0.8078.159
    against: 7996.25
  flags: []
  regression_seeds: []
