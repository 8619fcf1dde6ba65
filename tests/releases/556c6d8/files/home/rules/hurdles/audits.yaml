format: 1
audits:
  d80f8fbeefef3eca34bde91730bbde0d0c8130bbc408d2597c106f91c9eb521e:
    decisions: 327
    commonest: 0.8532
    threshold:
      field: frames_to_rock
      share: 0.9633
    weights: []
    flags: []
  935066ee8cdfc0a5c4db9a7fa91abe0baeaef61cbf4a38f3fa59f79c3e780f4b:
    decisions: 480
    commonest: 0.8313
    threshold:
      field: frames_to_rock
      share: 1.0
    weights: []
    flags: []
  d6d1f33da41c5d0403cd52b22f670c247d234f60b8d95b96a917f813e35bb774:
    decisions: 480
    commonest: 0.8313
    threshold:
      field: frames_to_rock
      share: 1.0
    weights: []
    flags: []
