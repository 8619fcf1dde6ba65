format: 1
audits:
  e4140cf62cc89da6bb22b9c7f36259307383a7b4c92d811256fdc35d2d30241a:
    decisions: 3600
    commonest: 0.4919
    threshold:
      field: curve
      share: 0.7083
    weights: []
    flags: []
