// Drives the next three seconds ahead with the game's physics. It keeps a few courses, each the extreme of one fact
// among those that crash least, and says how each would go if it began with each action: road lost, close calls, and
// time on the outside of a hard bend. Each decision varies the last one's courses, so the search is spread over many.
// Time is in turns of two frames, z is in segments, x is in halves of the road, and a pace is a share of the top speed.

const { abs, ceil, floor, max, min, random, round, sign } = Math;

// The game's physics.
const [GAS, COAST, BRAKE] = [1, -1, -5];
const OPTIONS = {
  gas: { steer: 0, pedal: GAS },
  gas_left: { steer: -1, pedal: GAS },
  gas_right: { steer: 1, pedal: GAS },
  left: { steer: -1, pedal: COAST },
  right: { steer: 1, pedal: COAST },
  wait: { steer: 0, pedal: COAST },
  brake: { steer: 0, pedal: BRAKE },
};
const TOP_SPEED = 60;
const FRAME_MS = 1000 / 60;
const TURN_FRAMES = 2;
const PACE_PER_FRAME = 1 / 300;
const OFF_ROAD_PEDAL = -2.5;
const X_PER_SEGMENT = 1 / 30;
const PUSH_PER_CURVE = 0.3;
const CURVE_SPACING = 3;
const HIT_SHARE = 0.8;
const ALONGSIDE_Z = 1.5;
const PASSED_Z = 2.5;
const SIGHT_Z = 150;
const SWERVE_SHARE = 1.2;
const SWERVE_SEGMENTS = 20;

// Each finds the course with the fewest crashes, and then the least of its next fact: the quickest, and the roomiest.
// The later facts break ties. Facts are compared in whole steps, or else a hair's difference would leave no ties.
const [LOST_STEP, CLOSENESS_STEP] = [0.5, 0.1];
const lostSteps = (it) => floor(it.lost_segments / LOST_STEP);
const closenessSteps = (it) => floor(it.closeness / CLOSENESS_STEP);
const EXTREMES = [
  (it) => [it.crashes, it.overlap, lostSteps(it), closenessSteps(it), it.outside],
  (it) => [it.crashes, closenessSteps(it), lostSteps(it), it.outside],
];

// The search, and what it counts as close.
const HORIZON = 90;
const TRIES = 4;
const TRIES_IN_TROUBLE = 14;
const TROUBLE_SEGMENTS = 2;
const NEAR_MARGIN = 0.05;
const FAR_MARGIN = 0.08;
const SWERVE_DOUBT = 0.2;
const SCOUT_TURNS = 12;
const VERGE = 0.96;
const HARD_CURVE = 2;
const FULL_CURVE = 3;
const CENTRE_PULL = 0.02;
const BRAKE_EXCESS = 0.3;
const WIDEST_X = 0.93;
const MAX_CARS = 16;

const curves = new Float64Array(TURN_FRAMES * HORIZON + 2);
const carXs = new Float64Array(MAX_CARS * HORIZON);

// Where the road is out of sight, it is taken to bend as it last did.
function readCurves(seen, aheadZ) {
  let curve = 0;
  for (let z = 0; z < curves.length; z++) {
    curve = seen[round((z + aheadZ) / CURVE_SPACING)] ?? curve;
    curves[z] = curve;
  }
}

// A car that dips behind a hill is still there. Its speed never changes, so that tells the cars apart.
function trackCars({ player, cars }, memory, info) {
  const seconds = info.tickMs / 1000;
  const hidden = (memory.cars ?? []).filter((old) => !cars.some((car) => car.speed === old.speed));
  for (const car of hidden) {
    car.z += (car.speed - player.speed) * seconds;
    car.x = car.nextX ?? car.x;
  }
  memory.cars = [...cars, ...hidden.filter((car) => car.z > -PASSED_Z && car.z < SIGHT_Z)].sort((a, b) => a.z - b.z);
  return memory.cars.slice(0, MAX_CARS);
}

// How far a car moves across in a turn: away from the nearest slower one in its way, or else back from the edge.
function swerve(car, cars) {
  let nearest = SWERVE_SEGMENTS;
  let step = abs(car.x) > 0.9 ? -0.1 * sign(car.x) : 0;
  for (let index = 0; index < cars.length; index++) {
    const other = cars[index];
    const gap = other.z - car.z;
    if (gap < 0.5 || gap > nearest) continue;
    if (abs(car.x - other.x) > (SWERVE_SHARE * (car.w + other.w)) / 2) continue;
    const side = abs(other.x) > 0.5 ? -sign(other.x) : car.x > other.x ? 1 : -1;
    nearest = gap;
    step = (TURN_FRAMES * side * (car.pace - other.pace) * min(1, SWERVE_SEGMENTS - gap)) / max(1, gap);
  }
  return step;
}

function forecastCars(seen, player, lead) {
  const cars = seen.map(({ x, z, w, speed }) => {
    const pace = speed / TOP_SPEED;
    return {
      x,
      z,
      w,
      pace,
      startX: x,
      startZ: z + pace * lead.frames - lead.z,
      reach: (HIT_SHARE * (w + player.w)) / 2,
    };
  });
  const catchesUp = (car, other) =>
    other.z > car.z &&
    other.pace < car.pace &&
    other.z - car.z < SWERVE_SEGMENTS + (car.pace - other.pace) * TURN_FRAMES * HORIZON;
  const slower = cars.map((car) => cars.filter((other) => catchesUp(car, other)));
  const lateTurns = round(lead.frames / TURN_FRAMES);
  for (let turn = 0; turn < lateTurns + HORIZON; turn++) {
    for (let index = 0; index < cars.length; index++) {
      const car = cars[index];
      car.x += swerve(car, slower[index]);
      if (turn === 0) seen[index].nextX = car.x;
      car.z += car.pace * TURN_FRAMES;
      carXs[max(0, turn - lateTurns) * MAX_CARS + index] = car.x;
    }
  }
  return cars;
}

// Where the inputs that are already on their way will have taken the car when this decision lands.
function afterLag({ player, curves }, info) {
  const frames = max(0, ceil(info.lagMs / FRAME_MS - 0.01) - 1);
  let [x, z, pace] = [player.x, 0, player.speed / TOP_SPEED];
  for (let frame = 1; frame <= frames; frame++) {
    const action = info.pending.findLast(({ inMs }) => inMs <= frame * FRAME_MS)?.action ?? info.action;
    const { steer, pedal } = OPTIONS[action];
    x += X_PER_SEGMENT * pace * (steer - PUSH_PER_CURVE * curves[0] * pace);
    z += pace;
    pace = max(0, min(1, pace + pedal * PACE_PER_FRAME));
  }
  return { x, z, pace, frames };
}

const insideOf = (curve) => max(-1, min(1, curve / FULL_CURVE));

function isMore(facts, others) {
  for (let at = 0; at < facts.length; at++) if (facts[at] !== others[at]) return facts[at] > others[at];
  return false;
}

// A course is an x to steer for in each turn, and then a pace to keep under in each. `first` overrules its first turn.
// `overlap` is how deep its crashes are, and `closeness` how far it comes inside the margins of cars and the verge.
// Facts only grow along a course, so it gives null as soon as `isBeaten` by those so far.
function drive(course, first, { lead, cars }, isBeaten) {
  const it = { crashes: 0, overlap: 0, closeness: 0, lost_segments: 0, outside: 0 };
  let { x, pace } = lead;
  let freePace = pace;
  let z = 0;
  let crashed = 0;
  let clearToZ = 0;
  for (let turn = 0; turn < HORIZON; turn++) {
    const curve = curves[floor(z)];
    const stride = X_PER_SEGMENT * TURN_FRAMES * pace;
    x -= stride * PUSH_PER_CURVE * curve * pace;
    const miss = course[turn] - x;
    const excess = pace - course[HORIZON + turn];
    let steer = abs(miss) > stride / 2 ? sign(miss) : 0;
    let pedal = excess <= 0 ? GAS : excess > BRAKE_EXCESS && !steer ? BRAKE : COAST;
    if (turn === 0 && first) ({ steer, pedal } = first);
    x += stride * steer;
    z += TURN_FRAMES * pace;
    it.lost_segments += TURN_FRAMES * (freePace - pace);
    if (abs(x) > 1) pedal += OFF_ROAD_PEDAL;
    it.closeness += max(0, abs(x) - VERGE);
    pace = max(0, min(1, pace + TURN_FRAMES * PACE_PER_FRAME * pedal));
    freePace = min(1, freePace + TURN_FRAMES * PACE_PER_FRAME);
    it.outside += (max(CENTRE_PULL, abs(curve) - HARD_CURVE) * abs(x - insideOf(curve))) / HORIZON;

    if (z < clearToZ) continue;
    clearToZ = Infinity;
    for (let index = 0; index < cars.length; index++) {
      const car = cars[index];
      const gapZ = car.startZ + car.pace * TURN_FRAMES * (turn + 1) - z;
      if (gapZ < -PASSED_Z || crashed & (1 << index)) continue;
      clearToZ = min(clearToZ, z + (gapZ - ALONGSIDE_Z) / (1 - car.pace));
      if (gapZ > ALONGSIDE_Z) continue;
      const carX = carXs[turn * MAX_CARS + index];
      const gapX = abs(x - carX) - car.reach;
      const margin =
        NEAR_MARGIN + ((FAR_MARGIN - NEAR_MARGIN) * turn) / HORIZON + SWERVE_DOUBT * abs(carX - car.startX);
      if (gapX < margin) it.closeness += (1 - max(gapX, 0) / margin) ** 2 * (pace > car.pace ? pace - car.pace : 0);
      if (gapX >= 0 || pace <= car.pace) continue;
      it.crashes++;
      it.overlap -= gapX;
      crashed |= 1 << index;
    }
    if (isBeaten?.(it)) return null;
  }
  // Speed that is missing at the end still has to be regained.
  it.lost_segments += ((1 - pace) ** 2 - (1 - freePace) ** 2) / (2 * PACE_PER_FRAME);
  return isBeaten?.(it) ? null : it;
}

// Steers for another x for a while, or lifts off the gas for a while, or stops doing so.
function vary(course) {
  const varied = course.slice();
  do {
    const from = max(0, floor((random() * 1.2 - 0.2) * HORIZON));
    const to = min(HORIZON, from + 1 + floor(random() ** 2 * HORIZON));
    const change = random();
    if (change < 0.45) varied.fill(max(-WIDEST_X, min(WIDEST_X, 2.4 * random() - 1.2)), from, to);
    else if (change < 0.65) varied.fill(varied[from] + 0.3 * (random() - 0.5), from, to);
    else varied.fill(change < 0.82 ? 1 : 1 - 0.5 * random() ** 2, HORIZON + from, HORIZON + to);
  } while (random() < 0.4);
  return varied;
}

function advance(course) {
  const next = course.slice(1);
  next.push(1);
  next[HORIZON - 1] = course[HORIZON - 1];
  return next;
}

// Down the middle or along the inside of the bend ahead, at full gas.
function freshCourse() {
  const course = new Array(2 * HORIZON).fill(1);
  return course.fill(WIDEST_X * insideOf(curves[HORIZON]), 0, HORIZON);
}

// The most extreme of the `starts`, and of variations on it.
function search(starts, factsOf, scene, tries) {
  let [course, outcome, facts] = [];
  const isBeaten = (it) => facts !== undefined && isMore(factsOf(it), facts);
  const consider = (other) => {
    const driven = drive(other, null, scene, isBeaten);
    if (driven) [course, outcome, facts] = [other, driven, factsOf(driven)];
  };
  starts.forEach(consider);
  while (tries-- > 0) consider(vary(course));
  return { course, outcome };
}

const rounded = (value) => round(value * 1e4) / 1e4;

function describe({ crashes, closeness, lost_segments, outside }) {
  return { crashes, closeness: rounded(closeness), lost_segments: rounded(lost_segments), outside: rounded(outside) };
}

function extract(raw, memory, info) {
  const lead = afterLag(raw, info);
  readCurves(raw.curves, lead.z);
  const scene = { lead, cars: forecastCars(trackCars(raw, memory, info), raw.player, lead) };

  // Small changes cannot leave a rut, so a scout starts afresh now and then, and takes over if it does better.
  if (round(info.nowMs / info.tickMs) % SCOUT_TURNS === 0) memory.scout = null;
  const { tries = 0 } = memory;
  memory.scout = search([memory.scout ? advance(memory.scout) : freshCourse()], EXTREMES.at(-1), scene, tries).course;
  const starts = [...(memory.courses ?? []).map(advance), memory.scout];
  const found = EXTREMES.map((factsOf) => search(starts, factsOf, scene, tries));
  memory.courses = found.map(({ course }) => course);
  const inTrouble = found.some(({ outcome }) => outcome.crashes || outcome.lost_segments > TROUBLE_SEGMENTS);
  memory.tries = inTrouble ? TRIES_IN_TROUBLE : TRIES;

  const state = {};
  for (const name in OPTIONS) state[name] = found.map(({ course }) => describe(drive(course, OPTIONS[name], scene)));
  return state;
}
