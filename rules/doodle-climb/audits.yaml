format: 1
audits:
  9024d4deb32467868fcd1e54063360a1c8173b1cb219ae8807709a50969d66ea:
    decisions: 2254
    commonest: 0.5058
    threshold:
      field: wait.slack_px
      share: 0.6584
    extreme:
      field: '*.slack_px'
      share: 0.8199
    weights: []
    flags: []
