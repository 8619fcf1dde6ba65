format: 1
audits:
  382952ded8577e4734e410fbb82e168ed1d93bb2591ba8345b19191b3b147a34:
    decisions: 600
    commonest: 0.435
    threshold:
      field: after.wait.rewardPx
      share: 0.5183
    extreme:
      field: after.*.rewardPx
      share: 0.7883
    weights: []
    flags: []
