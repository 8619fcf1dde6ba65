// Says what would follow from each action: the highest platform still in reach, with how much room for error, and how
// long the climb from there would take. Platforms move steadily, so the places that the player can reach form a span
// of x that each obstacle cuts down, and a timetable can say how soon the top in sight is reached from each platform.
// Times are in frames from now, speeds in pixels a frame, and y is in the world, downwards.

const [FRAME_MS, TICK_FRAMES, RUN_SPEED, JUMP_SPEED, GRAVITY] = [1000 / 60, 2, 200 / 60, 500 / 60, 750 / 3600];
const [PLAYER_WIDTH_PX, PLAYER_HEIGHT_PX, THICKNESS_PX, MAX_X_PX] = [20, 32, 32, 620];
const [LOWEST_TOP_PX, STOREY_PX, TOP_STOREY, WRAP_FROM_PX, WRAP_LENGTH_PX] = [1936, 104, 19, -160, 800];
const GROUND = { x: -PLAYER_WIDTH_PX, width: 680, top: 2000, speed: 0, carry: 0 };
const CORNER_PX = 16; // To run into a platform's side this near its underside counts as hitting it from below.
// A jump still works for GRACE_FRAMES after running off an edge. Such a late leap goes further, and stays lower.
const [LATE_FRAMES, SAFE_FRAMES, GRACE_FRAMES, REST_FRAMES] = [13, 14, 16, 46];
const [MAX_SLACK_PX, SLACK_STEP_PX, FOOTHOLD_PX, END_PX] = [30, 3, 6, 30];
const [RUN_UP_SPEED, RUN_UP_FRAMES, SOON_FRAMES] = [0.85 * RUN_SPEED, 20, 20]; // Planned slow, to start in good time.
const [SLOT_FRAMES, SLOTS, SLOTS_A_DECISION, FRESH_FRAMES, STOREYS_UP, STOREYS_DOWN] = [8, 84, 3, 120, 4, 2];
const [STOREY_FRAMES, UNPLANNED_STOREY_FRAMES, FALL_STOREYS] = [90, 130, 4]; // For guesses beyond the timetable.

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const directionOf = (action) => (action.endsWith("left") ? -1 : action.endsWith("right") ? 1 : 0);
const fallPx = (frames) => (GRAVITY * frames * (frames + 1)) / 2;
const feetUnder = (platform) => platform.top + THICKNESS_PX + PLAYER_HEIGHT_PX;
const spot = (x, time) => ({ from: x, to: x, time });
const nodeOf = (slot, storey, end) => (slot * TOP_STOREY + storey) * 2 + end;
const storeyUnder = (feet) => clamp(1 + Math.floor((LOWEST_TOP_PX - feet + 1) / STOREY_PX), 0, TOP_STOREY);

function leftEdgeAt({ x, speed }, time) {
  const travelPx = x + speed * time - WRAP_FROM_PX;
  return WRAP_FROM_PX + travelPx - WRAP_LENGTH_PX * Math.floor(travelPx / WRAP_LENGTH_PX);
}

/** Platforms by storey, the ground being 0. Those out of sight are taken to move on as they did. */
function trackPlatforms(raw, memory, nowMs) {
  memory.platforms ??= Object.assign([GROUND], { [TOP_STOREY + 1]: { ...GROUND, top: -THICKNESS_PX } });
  const elapsed = (nowMs - (memory.seenMs ?? nowMs)) / FRAME_MS;
  memory.seenMs = nowMs;
  memory.platforms.forEach((platform) => (platform.x = leftEdgeAt(platform, elapsed)));
  for (const { image, body, vx } of raw.objects) {
    if (!image?.endsWith("platform")) continue;
    const storey = 1 + Math.round((LOWEST_TOP_PX - body.y - raw.camera.y) / STOREY_PX);
    const top = LOWEST_TOP_PX - (storey - 1) * STOREY_PX;
    const speed = vx / 60;
    memory.platforms[storey] = { x: body.x, width: body.w, top, speed, carry: image === "platform" ? speed : 0 };
  }
  return memory.platforms;
}

function collide(player, platform) {
  if (!platform) return;
  const left = leftEdgeAt(platform, player.time) - PLAYER_WIDTH_PX;
  const right = left + PLAYER_WIDTH_PX + platform.width;
  const feetDepth = player.feet - platform.top;
  const headDepth = THICKNESS_PX + PLAYER_HEIGHT_PX - feetDepth;
  if (player.x <= left || player.x >= right || feetDepth <= 0 || headDepth <= 0) return;
  if (player.vy > 0 && feetDepth <= player.vy + 4) {
    Object.assign(player, { x: player.x + platform.carry, feet: platform.top, vy: 0, standing: true });
  } else if (player.vy < 0 && headDepth <= CORNER_PX) {
    Object.assign(player, { feet: player.feet + headDepth, vy: 0 });
  } else {
    player.x = player.x - left < right - player.x ? left : right;
  }
}

/** For how many frames the player has been falling off the storey just above its feet, or Infinity. */
function framesOffEdge(platforms, { feet, vy }) {
  const frames = Math.round(vy / GRAVITY);
  const top = platforms[storeyUnder(feet - THICKNESS_PX)]?.top;
  return frames > 0 && Math.abs(feet - fallPx(frames) - top) < 1 ? frames : Infinity;
}

const canJump = (platforms, player) =>
  player.time >= player.ready && (player.standing || framesOffEdge(platforms, player) <= GRACE_FRAMES);

function advance(platforms, start, direction, jumping, frames) {
  const player = { ...start };
  for (let frame = 0; frame < frames; frame++) {
    const storey = storeyUnder(player.feet);
    if (jumping && canJump(platforms, player)) [player.vy, player.ready] = [-JUMP_SPEED, player.time + REST_FRAMES];
    player.standing = false;
    player.time++;
    player.vy += GRAVITY;
    player.feet += player.vy;
    player.x = clamp(player.x + direction * RUN_SPEED, 0, MAX_X_PX);
    collide(player, platforms[storey]);
    collide(player, platforms[storey + 1]);
  }
  return player;
}

/** The player at the moment when an input sent now starts to move it. */
function afterLag(platforms, raw, { body, vx, vy }, memory, info) {
  const now = info.nowMs / FRAME_MS;
  if (vy < 0) memory.ready = now + REST_FRAMES - (JUMP_SPEED + vy / 60) / GRAVITY;
  const [feet, ready] = [body.y + body.h + raw.camera.y, (memory.ready ?? 0) - now];
  // The game moves before it reads the keys, so the next frame is already settled.
  let player = advance(platforms, { x: body.x, feet, vy: vy / 60, time: 0, ready }, Math.sign(vx), false, 1);
  let held = info.action;
  for (const { action, inMs } of [...info.pending, { inMs: info.lagMs }]) {
    const frames = Math.max(1, Math.ceil(inMs / FRAME_MS)) - player.time;
    player = advance(platforms, player, directionOf(held), held.startsWith("jump"), frames);
    held = action;
  }
  return player;
}

/** When a flight passes the height `feet`, going up (-1) or down (1). NaN if it never gets so high. */
function timeAt(flight, feet, way) {
  const vy = flight.vy + GRAVITY / 2;
  return flight.time + (way * Math.sqrt(vy * vy + 2 * GRAVITY * (feet - flight.feet)) - vy) / GRAVITY;
}

/** The part of a span that can be between `low` and `high` at a later time, or null. */
function cut(span, time, low, high) {
  if (!span) return null;
  const runPx = RUN_SPEED * Math.max(0, time - span.time);
  const from = Math.max(0, low, span.from - runPx);
  const to = Math.min(MAX_X_PX, high, span.to + runPx);
  return from <= to ? { from, to, time } : null;
}

/** The part of a span that rises beside a platform, on its left (-1) or right (1), until the time `leave`. */
function beside(flight, span, platform, leave, side, slackPx) {
  const rising = flight.vy < 0 && flight.feet > feetUnder(platform) - CORNER_PX;
  const enter = rising ? Math.max(flight.time, timeAt(flight, feetUnder(platform), -1)) : flight.time;
  const edge = leftEdgeAt(platform, enter) + (side < 0 ? -PLAYER_WIDTH_PX : platform.width);
  const enterEdge = edge + side * (rising ? slackPx : -1);
  const leaveEdge = edge + platform.speed * (leave - enter);
  return side < 0
    ? cut(cut(span, enter, 0, enterEdge), leave, 0, leaveEdge)
    : cut(cut(span, enter, enterEdge, MAX_X_PX), leave, leaveEdge, MAX_X_PX);
}

/** The part of a span that is in line with a platform at `time`. */
function inLine(span, platform, time, slackPx) {
  const left = leftEdgeAt(platform, time);
  return cut(span, time, left - PLAYER_WIDTH_PX + slackPx, left + platform.width - slackPx);
}

/** Where a flight that has cleared a platform's top comes down on it. The one above may cut it short. */
function comeDown(flight, span, platform, above, slackPx) {
  const down = timeAt(flight, platform.top, 1);
  const ducked = above ? timeAt(flight, feetUnder(above), 1) : NaN;
  if (!(ducked > flight.time) || (flight.vy >= 0 && flight.feet >= feetUnder(above)))
    return inLine(span, platform, down, slackPx);
  if (flight.feet >= feetUnder(above)) {
    const bump = timeAt(flight, feetUnder(above), -1);
    const fall = Math.sqrt((2 * (platform.top - feetUnder(above))) / GRAVITY);
    const landed = inLine(inLine(span, above, bump, slackPx / 2), platform, bump + fall, slackPx);
    if (landed) return landed;
  }
  return (
    inLine(beside(flight, span, above, ducked, -1, slackPx / 2), platform, down, slackPx) ??
    inLine(beside(flight, span, above, ducked, 1, slackPx / 2), platform, down, slackPx)
  );
}

/** Where a flight from within `span` can land on a storey, keeping `slackPx` from every edge, or null. */
function landing(platforms, storey, flight, span, slackPx) {
  const [platform, above] = [platforms[storey], platforms[storey + 1]];
  if (!platform || !(timeAt(flight, platform.top, 1) >= flight.time)) return null;
  if (flight.feet <= platform.top) return comeDown(flight, span, platform, above, slackPx);
  const cleared = timeAt(flight, platform.top, -1);
  for (let side = -1; side <= 1; side += 2) {
    const over = beside(flight, span, platform, cleared, side, slackPx);
    const landed = over && comeDown(flight, over, platform, above, slackPx);
    if (landed) return landed;
  }
  return null;
}

/** The first storey, from `highest` down, that a flight can land on, and where. */
function firstLanding(platforms, highest, flight, span, slackPx) {
  for (let storey = highest; storey >= 0; storey--) {
    const landed = landing(platforms, storey, flight, span, slackPx);
    if (landed) return { storey, landed };
  }
  return { storey: 0, landed: span };
}

/** A guess at the arrival, the time of reaching the timetable's top, for where the timetable does not say. */
const guess = (table, storey, time) =>
  time + (table.top - storey) * (storey < table.top ? UNPLANNED_STOREY_FRAMES : STOREY_FRAMES);

const lost = (table, storey) => guess(table, storey - FALL_STOREYS, SLOTS * SLOT_FRAMES);

/** When the timetable's top is reached from within `span` on a storey, by way of its left (0) or right (1) end. */
function viaEnd({ platforms, table, now }, storey, span, end) {
  if (storey >= table.top || storey < table.bottom) return guess(table, storey, span.time);
  const platform = platforms[storey];
  const left = leftEdgeAt(platform, span.time);
  const wallPx = end ? MAX_X_PX - span.to : span.from;
  const edgePx = end ? left + platform.width - span.to : span.from - left + PLAYER_WIDTH_PX;
  const side = end ? 1 : -1;
  const toEdge = edgePx / (RUN_SPEED + side * (platform.carry - platform.speed));
  const time = span.time + Math.max(0, Math.min(toEdge, wallPx / (RUN_SPEED + side * platform.carry)));
  const slot = Math.max(0, Math.ceil((now + time - table.start) / SLOT_FRAMES));
  if (slot >= SLOTS) return guess(table, storey, time);
  return table.times[nodeOf(slot, storey, end)] - now;
}

const arrivalFrom = (tower, storey, span) =>
  span ? Math.min(viaEnd(tower, storey, span, 0), viaEnd(tower, storey, span, 1)) : Infinity;

/** Where a leap from within a span, `dropPx` below a storey's top, lands on the next. Its first tick goes straight up. */
function leap(platforms, storey, { from, to, time }, dropPx, slackPx) {
  const flight = { feet: platforms[storey].top + dropPx, vy: -JUMP_SPEED, time };
  return landing(platforms, storey + 1, flight, { from, to, time: time + TICK_FRAMES }, slackPx);
}

/** The earliest arrival by leaving a storey from within `span` at once: by a leap, a late leap or a drop. */
function depart(tower, storey, span) {
  const { platforms, slackPx } = tower;
  const { time } = span;
  const platform = platforms[storey];
  const firm = inLine(span, platform, time, FOOTHOLD_PX);
  let arrival = arrivalFrom(tower, storey + 1, firm && leap(platforms, storey, firm, 0, slackPx));
  for (let side = -1; side <= 1; side += 2) {
    const edge = leftEdgeAt(platform, time) + (side < 0 ? -PLAYER_WIDTH_PX : platform.width);
    if (edge < span.from || edge > span.to) continue;
    const flight = { feet: platform.top, vy: 0, time };
    const brink = spot(edge, time);
    const off = beside(flight, brink, platform, time + LATE_FRAMES, side, 0);
    const late = off && leap(platforms, storey, off, fallPx(LATE_FRAMES), slackPx);
    const drop = firstLanding(platforms, storey - 1, flight, brink, slackPx);
    arrival = Math.min(arrival, arrivalFrom(tower, storey + 1, late), arrivalFrom(tower, drop.storey, drop.landed));
  }
  return arrival;
}

/** The arrival from one end of a storey at `time`: by leaving now, by staying, or by crossing to the other end. */
function arrivalAtEnd(tower, storey, time, end) {
  const platform = tower.platforms[storey];
  const deck = inLine({ from: 0, to: MAX_X_PX, time }, platform, time, 0);
  if (!deck) return lost(tower.table, storey);
  const x = end ? deck.to : deck.from;
  const near = { from: Math.max(deck.from, x - END_PX), to: Math.min(deck.to, x + END_PX), time };
  const later = inLine(spot(x, time), platform, time + 1, 0) ?? spot(x, time + 1);
  return Math.min(depart(tower, storey, storey ? near : deck), arrivalFrom(tower, storey, later));
}

/** Fills in a timetable backwards from its last slot, the first at once and each later one a few slots a decision. */
function keepTimetable(memory, platforms, storey, now, slackPx) {
  let top = storey;
  while (top < Math.min(TOP_STOREY, storey + STOREYS_UP) && platforms[top + 1]) top++;
  const fresh = !memory.draft && memory.table?.top === top && now < memory.table.start + FRESH_FRAMES;
  if (fresh) return { platforms, table: memory.table, now, slackPx };
  const bottom = Math.max(0, storey - STOREYS_DOWN);
  memory.draft ??= { top, bottom, start: now, slot: SLOTS, times: new Float32Array(nodeOf(SLOTS, 0, 0)) };
  const table = memory.draft;
  const tower = { platforms, table, now, slackPx };
  for (let work = 0; work < (memory.table ? SLOTS_A_DECISION : SLOTS) && table.slot > 0; work++) {
    const time = table.start + --table.slot * SLOT_FRAMES - now;
    for (let node = table.bottom * 2; node < table.top * 2; node++) {
      table.times[nodeOf(table.slot, 0, node)] = now + arrivalAtEnd(tower, node >> 1, time, node & 1);
    }
  }
  if (table.slot === 0) Object.assign(memory, { table, draft: null });
  return { ...tower, table: memory.table };
}

/** The earliest arrival after a run-up from `span` on a storey, and when that way leaves the storey. */
function runUp(tower, storey, span, ready) {
  if (storey === TOP_STOREY) return { arrival: guess(tower.table, storey, span.time), time: span.time };
  const platform = tower.platforms[storey];
  let found = { arrival: lost(tower.table, storey), time: span.time + RUN_UP_FRAMES };
  for (let run = 0; run <= RUN_UP_FRAMES; run += TICK_FRAMES) {
    const time = span.time + run;
    const from = span.from + (platform.carry - RUN_UP_SPEED) * run;
    const to = span.to + (platform.carry + RUN_UP_SPEED) * run;
    const deck = inLine({ from, to, time }, platform, time, 0);
    if (!deck || time < ready) continue;
    const arrival = run < RUN_UP_FRAMES ? depart(tower, storey, deck) : arrivalFrom(tower, storey, deck);
    if (arrival < found.arrival - 1) found = { arrival, time };
  }
  return found;
}

/** The most slack, in steps, with which `attempt` still gives a span, or -1. */
function mostSlack(attempt) {
  let slackPx = attempt(0) ? MAX_SLACK_PX : -1;
  while (slackPx > 0 && !attempt(slackPx)) slackPx -= SLACK_STEP_PX;
  return slackPx;
}

/** The storey that the player has or can get a footing on, with what slack, and its way on from there. */
function prospect(tower, player) {
  const { platforms } = tower;
  const here = spot(player.x, player.time);
  const under = storeyUnder(player.feet);
  if (player.standing) {
    const next = runUp(tower, under, here, player.ready);
    // An edge is no danger to a player who is about to leave by it.
    const firm = (px) => next.time - here.time < SOON_FRAMES || inLine(here, platforms[under], here.time, px);
    return { storey: under, slackPx: mostSlack(firm), ...next };
  }
  const { storey } = firstLanding(platforms, Math.min(TOP_STOREY, under + 1), player, here, 0);
  const land = (px) => landing(platforms, storey, player, here, px);
  const slackPx = mostSlack(land);
  const landed = land(Math.min(slackPx, tower.slackPx)) ?? here;
  let found = { storey, slackPx, ...runUp(tower, storey, landed, player.ready) };

  const [off, left] = [framesOffEdge(platforms, player), storeyUnder(player.feet - THICKNESS_PX)];
  for (let frames = off; frames <= SAFE_FRAMES && left < TOP_STOREY; frames += TICK_FRAMES) {
    const time = player.time + frames - off;
    const side = player.x < leftEdgeAt(platforms[left], here.time) ? -1 : 1;
    const span = beside(player, here, platforms[left], time, side, 0);
    const late = (px) => span && time >= player.ready && leap(platforms, left, span, fallPx(frames), px);
    const latePx = mostSlack(late);
    const arrival = latePx < 0 ? Infinity : arrivalFrom(tower, left + 1, late(Math.min(latePx, tower.slackPx)));
    if (arrival - latePx < found.arrival - (found.storey === left ? found.slackPx : 0))
      found = { storey: left, slackPx: latePx, arrival, time: player.time - off };
  }
  return found;
}

function extract(raw, memory, info) {
  const sprite = raw.objects.find(({ image }) => image === "dude");
  if (!sprite) return {};
  const platforms = trackPlatforms(raw, memory, info.nowMs);
  const player = afterLag(platforms, raw, sprite, memory, info);
  const storey = storeyUnder(player.feet - THICKNESS_PX);
  const slackPx = info.params.leap_slack_px + SLACK_STEP_PX;
  const tower = keepTimetable(memory, platforms, storey, info.nowMs / FRAME_MS, slackPx);
  function outlook(direction, jumping) {
    const next = prospect(tower, advance(platforms, player, direction, jumping, TICK_FRAMES));
    const [climb_ms, leave_ms] = [next.arrival, next.time].map((frames) => Math.round(frames * FRAME_MS));
    return { storeys_up: next.storey - storey, slack_px: next.slackPx, climb_ms, leave_ms };
  }
  const jump = canJump(platforms, player) ? outlook(0, true) : null;
  return { wait: outlook(0, false), left: outlook(-1, false), right: outlook(1, false), jump };
}
