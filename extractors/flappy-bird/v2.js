// Flies the bird ahead in the mind, and says how much room flapping now, or gliding now, leaves at the tightest point.

const FRAME_MS = 1000 / 60;
// The bird's flight, as the brief measured it. Speeds are in pixels a frame, downwards.
const FLAP_SPEED = -6.4;
const GRAVITY = 0.4;
const TOP_FALL_SPEED = 9;
const BIRD_SPRITE_PX = [36, 28];
const BIRD_HALF_HEIGHT_PX = 12;
const BIRD_HALF_WIDTH_PX = 17;

const GROUND_Y_PX = 448;
const PIPE_HEIGHT_PX = 360;
const LOWER_PIPE_COLUMN_PX = 64;
const FIRST_PIPE_SPEED = 2.6;
const SAME_PIPE_PX = 30;
const SMOOTHING = 0.25;
// A drifting gap turns round, so its drift is followed only this far.
const DRIFT_FRAMES = 20;

const HORIZON_FRAMES = 56;
// More room than this is no safer, and less is no more fatal. The bounds keep the search short.
const AMPLE_ROOM_PX = 16;
const HOPELESS_ROOM_PX = -6;
const SAME_HEIGHT_PX = 4;
const HEIGHTS = GROUND_Y_PX / SAME_HEIGHT_PX + 1;
const UNKNOWN = -128;

const isBird = ({ crop }) => crop[2] === BIRD_SPRITE_PX[0] && crop[3] === BIRD_SPRITE_PX[1];
const isPipe = ({ crop }) => crop[3] === PIPE_HEIGHT_PX;
const smooth = (mean, value) => mean + SMOOTHING * (value - mean);

function glide(bird, frames) {
  for (let frame = 0; frame < frames; frame++) {
    bird.speed = Math.min(TOP_FALL_SPEED, bird.speed + GRAVITY);
    bird.yPx += bird.speed;
  }
}

/** The bird as it will be when an input that is sent now lands. */
function foresee(yPx, memory, info, tickFrames, lagFrames) {
  const meanSpeed = (yPx - (memory.yPx ?? yPx)) / tickFrames;
  // A late flap may have landed part of the way through the tick, which the mean speed would blur.
  const flownFrames = memory.flapInFrames < tickFrames ? tickFrames - memory.flapInFrames : 0;
  const speed = flownFrames ? FLAP_SPEED + GRAVITY * flownFrames : meanSpeed + (GRAVITY * (tickFrames - 1)) / 2;
  const flaps = info.pending.filter(({ action }) => action === "flap").map(({ inMs }) => framesBefore(inMs));
  Object.assign(memory, { yPx, flapInFrames: flaps[0] });

  const bird = { yPx, speed };
  for (let frame = 0; frame < lagFrames; frame++) {
    if (flaps.includes(frame)) bird.speed = FLAP_SPEED;
    glide(bird, 1);
  }
  return bird;
}

/** How many frames pass untouched by an input that lands so much later. */
const framesBefore = (ms) => Math.max(0, Math.floor(ms / FRAME_MS));

function trackGaps(pipes, memory, tickFrames) {
  memory.pipeSpeed ??= FIRST_PIPE_SPEED;
  const gaps = [];
  for (const lower of pipes.filter(({ crop }) => crop[0] === LOWER_PIPE_COLUMN_PX)) {
    const upper = pipes.find((pipe) => pipe !== lower && pipe.x === lower.x);
    const before = memory.gaps?.find((gap) => Math.abs(gap.leftPx - lower.x) < SAME_PIPE_PX);
    if (before) memory.pipeSpeed = smooth(memory.pipeSpeed, (before.leftPx - lower.x) / tickFrames);
    const drift = before ? smooth(before.drift, (lower.y - before.floorPx) / tickFrames) : 0;
    gaps.push({ leftPx: lower.x, rightPx: lower.x + lower.w, roofPx: upper ? upper.y + upper.h : 0, floorPx: lower.y, drift });
  }
  return (memory.gaps = gaps);
}

/** For each frame to come, the highest and lowest that the bird's middle can be. */
function corridorOf(gaps, birdXPx, pipeSpeed, lagFrames) {
  return Array.from({ length: HORIZON_FRAMES }, (_, index) => {
    const frames = lagFrames + index + 1;
    const xPx = birdXPx + pipeSpeed * frames;
    const gap = gaps.find(({ leftPx, rightPx }) => xPx + BIRD_HALF_WIDTH_PX > leftPx && xPx - BIRD_HALF_WIDTH_PX < rightPx);
    const driftPx = gap ? gap.drift * Math.min(frames, DRIFT_FRAMES) : 0;
    return {
      roofPx: (gap?.roofPx ?? 0) + driftPx + BIRD_HALF_HEIGHT_PX,
      floorPx: (gap?.floorPx ?? GROUND_Y_PX) + driftPx - BIRD_HALF_HEIGHT_PX,
    };
  });
}

/** Gives the room that a flight keeps if it does not flap for a tick, and then flaps as well as can be. */
function makeRoomFinder(corridor, tickFrames) {
  const known = new Int8Array(HORIZON_FRAMES * HEIGHTS).fill(UNKNOWN);

  function roomAfterFlap(frame, yPx) {
    const key = Math.round(yPx / SAME_HEIGHT_PX) * HORIZON_FRAMES + frame;
    if (known[key] === UNKNOWN) known[key] = roomOf(frame, yPx, FLAP_SPEED);
    return known[key];
  }

  function roomOf(frame, yPx, speed) {
    if (frame >= HORIZON_FRAMES) return AMPLE_ROOM_PX;
    let roomPx = AMPLE_ROOM_PX;
    for (const end = Math.min(HORIZON_FRAMES, frame + tickFrames); frame < end; frame++) {
      speed = Math.min(TOP_FALL_SPEED, speed + GRAVITY);
      yPx += speed;
      roomPx = Math.min(roomPx, Math.round(Math.min(yPx - corridor[frame].roofPx, corridor[frame].floorPx - yPx)));
    }
    if (roomPx <= HOPELESS_ROOM_PX) return HOPELESS_ROOM_PX;
    const glidingPx = roomOf(frame, yPx, speed);
    return glidingPx >= roomPx ? roomPx : Math.min(roomPx, Math.max(glidingPx, roomAfterFlap(frame, yPx)));
  }

  return ({ yPx }, speed) => roomOf(0, yPx, speed);
}

function extract(raw, memory, info) {
  const sprites = raw.draws.filter((draw) => draw.image === "sprites.png");
  const sprite = sprites.find(isBird);
  if (!sprite) return {};

  const [tickFrames, lagFrames] = [Math.round(info.tickMs / FRAME_MS), framesBefore(info.lagMs)];
  // The bird tilts, so only the middle of its box is steady.
  const xPx = sprite.x + sprite.w / 2;
  const bird = foresee(sprite.y + sprite.h / 2, memory, info, tickFrames, lagFrames);
  const gaps = trackGaps(sprites.filter(isPipe), memory, tickFrames);
  const roomAt = makeRoomFinder(corridorOf(gaps, xPx, memory.pipeSpeed, lagFrames), tickFrames);
  const next = gaps.find((gap) => gap.rightPx > xPx - BIRD_HALF_WIDTH_PX);
  return {
    above_floor_px: Math.round((next?.floorPx ?? GROUND_Y_PX / 2) - bird.yPx),
    flap_room_px: roomAt(bird, FLAP_SPEED),
    glide_room_px: roomAt(bird, bird.speed),
  };
}
