format: 1
audits:
  fbd58b4a4ccbf3c61a4bb5254430103aa40f9f5a37b1b91c227ded701af5a071:
    decisions: 7111
    commonest: 0.3419
    threshold:
      field: left.detour_cells
      share: 0.6498
    extreme:
      field: '*.detour_cells'
      share: 0.948
    weights:
      - prey_cells
      - risk_cells
    flags:
      - 'It decides in its extractor, which reads the rules'' weights: prey_cells, risk_cells. Report the facts, and let the rules weigh.'
  6d9122f8c6bd7f6542692aa90a8f0dd801861f749e04eae338c79b62c4f7d969:
    decisions: 7111
    commonest: 0.3419
    threshold:
      field: left.paths[0].detour_cells
      share: 0.6604
    extreme:
      field: '*.paths[0].detour_cells'
      share: 0.9589
    weights: []
    flags: []
