// Flies the bird ahead in the mind, and says how much room flapping now, or gliding now, leaves at the tightest point.

// The bird moves in steps of the game's own timer. Speeds are in pixels a step, downwards.
const STEP_MS = 16;
const FLAP_SPEED = -4.6;
const GRAVITY = 0.25;
const TILT_DEGREES_PER_SPEED = 9;
const BIRD_WIDTH_PX = 34;
const BIRD_HEIGHT_PX = 24;

const PIPE_PX_PER_MS = 1000 / 7500;
const GAP_PX = 90;
// A pipe strikes a little beyond where it is drawn.
const PIPE_REACH_PX = BIRD_WIDTH_PX / 2 + 3;
const CEILING_Y_PX = 28;
const GROUND_Y_PX = 448;
const OPEN_SKY_FLOOR_PX = 280;

// A deep drop must be prepared a whole pipe earlier. What one search finds is kept, and serves until the next survey.
const HORIZON_MS = 2800;
const SURVEY_EVERY_MS = 900;
// More room than this is no safer, and less is no more fatal. The bounds keep the search short.
const AMPLE_ROOM_PX = 5;
const HOPELESS_ROOM_PX = -2;
const SAME_HEIGHT_PX = 2;
const UNKNOWN = -128;

/** The box that collides is halfway between the upright bird's and the tilted one's. */
function halfHeightPx(speed) {
  const tilt = (Math.min(90, Math.abs(speed) * TILT_DEGREES_PER_SPEED) * Math.PI) / 180;
  return (BIRD_HEIGHT_PX * (1 + Math.cos(tilt)) + BIRD_WIDTH_PX * Math.sin(tilt)) / 4;
}

// A flight is known by its age: the steps since the last flap.
const speedAt = (age) => FLAP_SPEED + GRAVITY * age;
const ageOf = ({ angle = 0 }) => Math.round((angle / TILT_DEGREES_PER_SPEED - FLAP_SPEED) / GRAVITY);
const HALF_HEIGHTS_PX = Float32Array.from({ length: 256 }, (_, age) => halfHeightPx(speedAt(age)));

/** Steps are shorter than frames, so now and then a tick holds an extra one. That shows when they fall. */
function msSinceStep(age, memory, info) {
  if (age - memory.age === Math.ceil(info.tickMs / STEP_MS) && memory.age > 2)
    memory.stepMs = info.nowMs - (info.tickMs % STEP_MS) / 2;
  memory.age = age;
  return (info.nowMs - (memory.stepMs ?? 0)) % STEP_MS;
}

/** For each step to come, the roof and the floor to stay between. For each decision, the step at which it lands. */
function survey(pipes, birdXPx, sinceStepMs, info) {
  const landings = [];
  for (let tick = 0; tick * info.tickMs < HORIZON_MS; tick++)
    landings.push(Math.floor((sinceStepMs + info.lagMs + tick * info.tickMs) / STEP_MS));
  const roofsPx = new Float32Array(landings.at(-1)).fill(CEILING_Y_PX);
  const floorsPx = new Float32Array(landings.at(-1)).fill(GROUND_Y_PX);
  const stepAt = (xPx) => Math.max(0, ((xPx - birdXPx) / PIPE_PX_PER_MS + sinceStepMs) / STEP_MS);
  for (const { x, y, w } of pipes) {
    const [first, end] = [stepAt(x - PIPE_REACH_PX), stepAt(x + w + PIPE_REACH_PX)];
    roofsPx.fill(y - GAP_PX, first, end);
    floorsPx.fill(y, first, end);
  }
  const known = new Int8Array((GROUND_Y_PX / SAME_HEIGHT_PX) * landings.length).fill(UNKNOWN);
  return { madeMs: info.nowMs, landings, roofsPx, floorsPx, known };
}

/** The room that a flight keeps if it glides until `tick` is over, and then flaps as well as can be. */
function roomOf(sky, tick, yPx, age) {
  if (tick + 1 >= sky.landings.length) return AMPLE_ROOM_PX;
  let roomPx = AMPLE_ROOM_PX;
  for (let step = sky.landings[tick]; step < sky.landings[tick + 1]; step++) {
    yPx += speedAt(++age);
    roomPx = Math.min(roomPx, Math.min(yPx - sky.roofsPx[step], sky.floorsPx[step] - yPx) - HALF_HEIGHTS_PX[age]);
  }
  roomPx = Math.floor(roomPx);
  if (roomPx <= HOPELESS_ROOM_PX) return HOPELESS_ROOM_PX;
  const glidingPx = roomOf(sky, tick + 1, yPx, age);
  const keyIsDown = age <= sky.landings[tick + 1] - sky.landings[tick];
  if (glidingPx >= roomPx || keyIsDown) return Math.min(roomPx, glidingPx);
  const key = Math.round(yPx / SAME_HEIGHT_PX) * sky.landings.length + tick;
  if (sky.known[key] === UNKNOWN) sky.known[key] = roomOf(sky, tick + 1, yPx, 0);
  return Math.min(roomPx, Math.max(glidingPx, sky.known[key]));
}

/** The bird as it will be when an input that is sent now lands. */
function foresee(yPx, age, sinceStepMs, info) {
  // The tilt shows a flap only from the next step on.
  if (info.action === "flap" && info.tickMs - (info.lagMs % info.tickMs) < sinceStepMs) age = 0;
  const stepsWithin = (ms) => Math.floor((sinceStepMs + ms) / STEP_MS);
  const flaps = info.pending.filter(({ action }) => action === "flap").map(({ inMs }) => stepsWithin(inMs));
  for (let step = 0; step < stepsWithin(info.lagMs); step++) {
    age = flaps.includes(step) ? 1 : age + 1;
    yPx += speedAt(age);
  }
  return { yPx, age };
}

function extract(raw, memory, info) {
  const bird = raw.objects.find(({ name }) => name === "player");
  if (!bird) return {};
  const pipes = raw.objects.filter(({ classes }) => classes?.includes("pipe_lower"));

  // The bird tilts, so only the middle of its box is steady.
  const xPx = bird.x + bird.w / 2;
  const sinceStepMs = msSinceStep(ageOf(bird), memory, info);
  const { yPx, age } = foresee(bird.y + bird.h / 2, ageOf(bird), sinceStepMs, info);
  if (!memory.sky || info.nowMs - memory.sky.madeMs > SURVEY_EVERY_MS) memory.sky = survey(pipes, xPx, sinceStepMs, info);
  const tick = Math.round((info.nowMs - memory.sky.madeMs) / info.tickMs);
  const next = pipes.find(({ x, w }) => x + w + PIPE_REACH_PX > xPx + PIPE_PX_PER_MS * info.lagMs);
  return {
    key_down: (info.pending.at(-1)?.action ?? info.action) === "flap",
    above_floor_px: Math.round((next?.y ?? OPEN_SKY_FLOOR_PX) - yPx),
    flap_room_px: roomOf(memory.sky, tick, yPx, 0),
    glide_room_px: roomOf(memory.sky, tick, yPx, age),
  };
}
