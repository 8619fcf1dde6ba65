format: 1
audits:
  a07b04cefe7b0abbb8e999d19dc557eb8233043bca6034a3fe3e7335c510d9ee:
    decisions: 4000
    commonest: 0.786
    threshold:
      field: place_dx
      share: 0.8738
    weights: []
    flags: []
  abc248bef000df8a405bcf2592e3056fa7121f5dc690c19226e0be245181c3e7:
    decisions: 4000
    commonest: 0.7915
    threshold:
      field: down.holes
      share: 0.8065
    extreme:
      field: '*.roofs'
      share: 0.9025
    weights:
      - hole
      - roof
      - edge
      - pit
      - shaft
      - cheap
      - press
    flags:
      - 'It decides in its extractor, which reads the rules'' weights: hole, roof, edge, pit, shaft, cheap, press. Report the facts, and let the rules weigh.'
  60355a2cbc658606b62aabc8c26f6216101caab2a33598d30f27f6ff345979b3:
    decisions: 8000
    commonest: 0.7823
    threshold:
      field: down[0].holes
      share: 0.8106
    extreme:
      field: '*[2].holes'
      share: 0.8979
    weights: []
    flags: []
