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
  e238aca68647fa18b51804fa8d3495121fea992c676ac5419f5a7fa8dee25959:
    decisions: 3600
    commonest: 0.4231
    threshold:
      field: gas_left.outside
      share: 0.6067
    extreme:
      field: '*.outside'
      share: 0.8189
    weights:
      - risk_segments
      - outside_segments
    flags:
      - 'It decides in its extractor, which reads the rules'' weights: risk_segments, outside_segments. Report the facts, and let the rules weigh.'
  291ce23e015d5fc58577d5ded0a1ab86e752c25558fe0a15c52d55247390456a:
    decisions: 7200
    commonest: 0.4014
    threshold:
      field: gas_left[1].outside
      share: 0.5646
    extreme:
      field: '*[1].outside'
      share: 0.7275
    weights: []
    flags: []
