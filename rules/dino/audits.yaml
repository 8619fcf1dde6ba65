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
  f50d94b75c912a9572134e4b9112dea40806d7d2ffd5581365d1a01210fcd4ff:
    decisions: 2425
    commonest: 0.5835
    threshold:
      field: threat.eta_ms
      share: 0.9468
    weights: []
    flags: []
