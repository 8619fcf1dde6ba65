// Written by ibgamer's learner. An object takes the role that names the most words of its look, and "*" names any.
const ROLES = {
  player: ["rect #fff"],
  reward: ["rect #0f0"],
  danger: ["*"],
  scenery: ["rect #000", "rect #555"],
};
// How the player moves, in pixels a tick. Under [keep, push], a speed v becomes keep * v + push.
const MOTION = {
  size: [20, 20],
  speeds: { x: [-10, 10], y: [0, 0] },
  edges: { left: [10, "wall"], right: [190, "wall"], top: [190, "wall"], bottom: [190, "wall"] },
  actions: {
    wait: { x: [0, 0], y: [0, 0] },
    left: { x: [0, -10], y: [0, 0] },
    right: { x: [0, 10], y: [0, 0] },
  },
};

function extract(raw, memory, info) {
  const { lookAhead, watch } = helpers(1);
  const scene = watch(raw, memory, info, ROLES);
  const after = lookAhead(scene, memory, info, MOTION, {
    horizonMs: info.params.horizon_ms,
    marginPx: info.params.margin_px,
    overlapPx: info.params.overlap_px,
  });
  return { after };
}
