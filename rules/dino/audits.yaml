format: 1
audits:
  ce2c526259807d154c3650bc05a130a350f4f4519a90720778ea6e6bf68e18b6:
    decisions: 4000
    commonest: 0.5555
    threshold:
      field: threat.clear_px
      share: 0.888
    extreme:
      field: threat.*_px
      share: 0.9087
    weights: []
    flags: []
