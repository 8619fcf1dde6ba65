format: 1
audits:
  806db59d89fa50f2658937bbe2bc2dcab5205986df33d223d3997d45a01ae155:
    decisions: 3226
    commonest: 0.9833
    threshold:
      field: miss_deg
      share: 1.0
    weights: []
    flags: []
  c2bcb320ca29727da83ffd426615caeffe0ff6c1f98718ae2692ccf113e5f542:
    decisions: 4000
    commonest: 0.983
    threshold:
      field: miss_deg
      share: 0.9995
    extreme:
      field: '*_deg'
      share: 0.983
    weights: []
    flags: []
