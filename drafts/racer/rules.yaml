params:
  risk_segments: { value: 7, min: 1, max: 30 }
  outside_segments: { value: 4.5, min: 0, max: 15 }
rules:
  - choose:
      gas: -gas.lost_segments - risk_segments * gas.risk - outside_segments * gas.outside
      gas_left: -gas_left.lost_segments - risk_segments * gas_left.risk - outside_segments * gas_left.outside
      gas_right: -gas_right.lost_segments - risk_segments * gas_right.risk - outside_segments * gas_right.outside
      left: -left.lost_segments - risk_segments * left.risk - outside_segments * left.outside
      right: -right.lost_segments - risk_segments * right.risk - outside_segments * right.outside
      wait: -wait.lost_segments - risk_segments * wait.risk - outside_segments * wait.outside
      brake: -brake.lost_segments - risk_segments * brake.risk - outside_segments * brake.outside
    why: Lose the least road, but give up a little for room beside a car, and for the inside of a hard bend.
