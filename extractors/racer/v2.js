// Drives the next three seconds ahead with the game's physics. For each action, it says what the most promising course
// that starts with it costs: road lost, close calls, and time on the outside of a hard bend. Each decision varies the
// course that the last one began, so the search is spread over many. Time is in turns of two frames, z is in segments,
// x is in halves of the road, and a pace is a share of the top speed.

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

// The search, and what it counts as a risk.
const HORIZON = 90;
const TRIES = 6;
const TRIES_IN_TROUBLE = 36;
const TROUBLE_SEGMENTS = 2;
const CRASH_RISK = 10;
const NEAR_MARGIN = 0.05;
const FAR_MARGIN = 0.08;
const SWERVE_DOUBT = 0.2;
const SCOUT_TURNS = 12;
const VERGE = 0.96;
const VERGE_RISK = 0.25;
const OFF_ROAD_RISK = 0.1;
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
const edgeRisk = (x) => (abs(x) > VERGE ? VERGE_RISK * (abs(x) - VERGE) + (abs(x) > 1 ? OFF_ROAD_RISK : 0) : 0);

// A course is an x to steer for in each turn, and then a pace to keep under in each. `first` overrules its first turn.
// Courses are weighed as the rules weigh actions. One that costs more than `limit` gives null.
function drive(course, first, { lead, cars, weights }, limit) {
  let { x, pace } = lead;
  let freePace = pace;
  let z = 0;
  let lost = 0;
  let risk = 0;
  let outside = 0;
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
    lost += TURN_FRAMES * (freePace - pace);
    if (abs(x) > 1) pedal += OFF_ROAD_PEDAL;
    risk += edgeRisk(x);
    pace = max(0, min(1, pace + TURN_FRAMES * PACE_PER_FRAME * pedal));
    freePace = min(1, freePace + TURN_FRAMES * PACE_PER_FRAME);
    outside += (max(CENTRE_PULL, abs(curve) - HARD_CURVE) * abs(x - insideOf(curve))) / HORIZON;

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
      if (gapX < margin) risk += (1 - max(gapX, 0) / margin) ** 2 * (pace > car.pace ? pace - car.pace : 0);
      if (gapX >= 0 || pace <= car.pace) continue;
      // A graze or a distant crash counts for less, which leads the search out of it.
      risk += CRASH_RISK * (1 - gapX) * (1 - turn / HORIZON / 2);
      crashed |= 1 << index;
    }
    if (lost + weights.risk_segments * risk + weights.outside_segments * outside > limit) return null;
  }
  // Speed that is missing at the end still has to be regained.
  lost += ((1 - pace) ** 2 - (1 - freePace) ** 2) / (2 * PACE_PER_FRAME);
  const cost = lost + weights.risk_segments * risk + weights.outside_segments * outside;
  return cost <= limit ? { course, cost, lost, risk, outside } : null;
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

function improve(course, scene, tries) {
  let found = drive(course ? advance(course) : freshCourse(), null, scene, Infinity);
  while (tries-- > 0) found = drive(vary(found.course), null, scene, found.cost) ?? found;
  return found;
}

function extract(raw, memory, info) {
  const lead = afterLag(raw, info);
  readCurves(raw.curves, lead.z);
  const scene = { lead, cars: forecastCars(trackCars(raw, memory, info), raw.player, lead), weights: info.params };

  // Small changes cannot leave a rut, so a scout starts afresh now and then, and takes over if it does better.
  if (round(info.nowMs / info.tickMs) % SCOUT_TURNS === 0) memory.scout = null;
  const kept = improve(memory.course, scene, memory.tries ?? 0);
  const scouted = improve(memory.scout, scene, memory.tries ?? 0);
  const found = scouted.cost < kept.cost ? scouted : kept;
  memory.course = found.course;
  memory.scout = scouted.course;
  memory.tries = found.cost > TROUBLE_SEGMENTS ? TRIES_IN_TROUBLE : TRIES;

  const state = {};
  for (const name in OPTIONS) {
    const { lost, risk, outside } = drive(found.course, OPTIONS[name], scene, Infinity);
    state[name] = {
      lost_segments: round(lost * 1e3) / 1e3,
      risk: round(risk * 1e4) / 1e4,
      outside: round(outside * 1e4) / 1e4,
    };
  }
  return state;
}
