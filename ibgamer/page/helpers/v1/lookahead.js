// Predicts what can follow each action, for a player that moves freely.

import { LONGEST_STEP, copyBody, isHit, makeBody, makeWorld, movesOf, stepBody } from "./physics.js";
import { routePx, routesTo } from "./routes.js";

const MAX_TICKS = 48;
// Decisions that one search may try, shared among the actions.
const SEARCH_NODES = 450;
// A search for a goal takes time too.
const NODES_BESIDE_A_GOAL = 240;
const WIDE_MARGIN_SHARE = 0.6;
const AFRESH_SHARE = 0.7;
const NEAR_TICKS = 10;
// Plans for a goal keep their first action for such a share of the time, and then one other to the end.
const FIRST_SHARES = [0.08, 0.3];
// Once an action has been kept for so many ticks, those plans go in longer steps.
const EXACT_TICKS = 1;
const MAX_GOALS = 3;
const SOON_TICKS = 4;
const EXTRA_STEP = 1.7;

const bodies = Array.from({ length: MAX_TICKS + 2 }, makeBody);

/**
 * Facts for each action of `motion`, by name, or null with no player. All are for the next `horizonMs`:
 *
 * - `safeMs`: how long the player can then stay unhurt, if a touch less than `overlapPx` deep does no harm.
 * - `clearancePx`: how far it can stay from all danger, as a mean, up to `marginPx`. The far future needs ever less.
 * - `middlePx`: how far it soon is from the middle of the screen.
 * - `holdsJump`, where the player can stand: 1 if it keeps up the jump that is rising, and else 0.
 * - `rewardPx`, with `scene.reward`: its mean distance from one, on the safe path that keeps nearest. With `lineUp`,
 *   "x" or "y", only the distance along that axis counts. With `routes`, on a screen that does not scroll, it is the
 *   length of the way round walls and up ledges.
 * - `aheadPx`, with a `direction` such as [1, 0]: its mean advance, on the safe path that advances most.
 *
 * A crouch has none in the air, nor has a key that must first be let go. Inputs that have been sent and have not landed are
 * played first.
 */
export function lookAhead(scene, memory, info, motion, options) {
  if (!scene.player) return null;
  const state = (memory.lookAhead ??= { moves: movesOf(motion), plan: new Map() });
  const { moves } = state;
  const named = (name) => moves.find((move) => move.name === name) ?? moves[0];
  const late = Math.min(Math.round(info.lagMs / info.tickMs), MAX_TICKS / 2);
  const end = Math.min(MAX_TICKS, late + Math.max(2, Math.round(options.horizonMs / info.tickMs)));
  // A crouch moves the centre, and not the feet.
  const growth = motion.centred ? 0 : scene.player.h - (state.h ?? scene.player.h);
  const player = { ...scene.player, vy: scene.player.vy + growth / 2 };
  const { world, body } = makeWorld({ ...scene, player }, motion, end, state.vy === 0);
  [state.vy, state.h] = [player.vy, player.h];
  [body.jumped, body.stood, state.stands] = [named(info.action).jumps, Boolean(state.stands), body.stands];
  steadySpeed(world, body, named(info.action), state);
  for (let tick = 1; tick <= late; tick++) {
    const landed = info.pending.findLast((input) => input.inMs < (tick - 0.5) * info.tickMs);
    const inForce = named(info.action);
    stepBody(world, body, landed ? named(landed.action) : inForce.once ? moves[0] : inForce, tick);
  }

  const span = { world, body, moves, start: late, end, now: Math.round(info.nowMs / info.tickMs) };
  const margins = [options.marginPx, options.marginPx / 2, 0, -options.overlapPx];
  const hasGoal = Boolean(scene.reward || options.direction);
  const safety = searchSafety(span, margins, hasGoal ? NODES_BESIDE_A_GOAL : SEARCH_NODES, state);
  const routes = options.routes && scene.reward.length ? routesTo(scene, motion, moves, (state.ways ??= {})) : null;
  // A jump that has begun is not given up for a little.
  world.landing = body.stands ? options.marginPx : 0;
  const lastSent = info.pending.at(-1)?.action ?? info.action;
  const isOpen = (move) => !(move.crouches && !body.stands) && !(move.onPress && move.name === lastSent);
  const goals = moves.map((move, at) =>
    hasGoal && isOpen(move) ? searchGoals(span, move, safety[at].tick === end, scene, options, routes) : null,
  );
  capUnsure(goals.filter(Boolean));
  const facts = {};
  moves.forEach((move, at) => {
    facts[move.name] = null;
    if (!isOpen(move)) return;
    const soon = copyBody(bodies[0], body);
    for (let tick = 1; tick <= SOON_TICKS; tick++)
      stepBody(world, soon, move.once && tick > 1 ? moves[0] : move, late + tick);
    const [dx, dy] = [soon.x - scene.camera[0] - scene.width / 2, soon.y - scene.camera[1] - scene.height / 2];
    const own = (facts[move.name] = {
      safeMs: Math.round((safety[at].tick - late) * info.tickMs),
      clearancePx: rounded(safety[at].margin),
      middlePx: rounded(Math.hypot(dx, dy)),
    });
    if (world.canStand) own.holdsJump = Number(move.jumps && !move.once && move.name === lastSent && body.vy < 0);
    if (scene.reward) own.rewardPx = rounded(goals[at].rewardPx);
    if (options.direction) own.aheadPx = rounded(goals[at].aheadPx);
  });
  return facts;
}

/** With no simple safe path, an action is not known to do as well as the best that has one. */
function capUnsure(goals) {
  const sure = goals.filter((it) => it.isSure);
  for (const it of sure.length ? goals : []) {
    if (it.isSure) continue;
    it.rewardPx = Math.max(it.rewardPx, Math.min(...sure.map((each) => each.rewardPx)) + 1);
    it.aheadPx = Math.min(it.aheadPx, Math.max(...sure.map((each) => each.aheadPx)) - 1);
  }
}

/** A tick in which the game took an extra step, or rounded a position, shows a speed that the player does not have. */
function steadySpeed(world, body, move, state) {
  if (state.body && !body.stands) {
    const falling = state.body.vy;
    stepBody(world, state.body, move, 0);
    // It landed and jumped again within the tick.
    if (state.body.stands && move.jumps && body.vy < falling / 2) body.vy = move.takeOff;
    const [expected, ratio] = [state.body.vy, body.vy / state.body.vy];
    const isNoise = (ratio > 1 && ratio < EXTRA_STEP) || Math.abs(body.vy - expected) < body.h / 40;
    if (isNoise && body.vy) body.vy = expected + (body.vy - expected) / 4;
  }
  state.body = copyBody(state.body ?? makeBody(), body);
}

const rounded = (number) => Math.round(number * 100) / 100;

/** For each first move: the last tick that some plan reaches unhurt, and the mean of the `margins` that plans keep. */
function searchSafety({ world, body, moves, start, end, now }, margins, mostNodes, state) {
  const path = new Int8Array(end + 1);
  const cell = Math.max(body.w, body.h) / 12;
  let margin, deadEnds, nodes, lastPlan;

  const marginAt = (tick) => Math.min(margin, Math.max(0, (2 * margin * (end - tick)) / (end - start)));

  /** The last tick reached unhurt by keeping one move up. A search that begins with the last plan may give up before it tries that. */
  function hold(move) {
    const moved = copyBody(bodies[0], body);
    for (let tick = start + 1; tick <= end; tick++) {
      stepBody(world, moved, moves[(path[tick - 1] = moves[move].once && tick > start + 1 ? 0 : move)], tick);
      if (isHit(world, moved, tick, marginAt(tick))) return tick - 1;
    }
    return end;
  }

  /** The last tick reached unhurt by taking move number `taken` at `tick`, and the best moves after it. */
  function search(tick, taken, depth) {
    const moved = copyBody(bodies[depth + 1], bodies[depth]);
    // Choices fall on the same ticks of the game at every decision, so that a plan which was found can be found again.
    const stride = !depth ? 1 : tick - start < NEAR_TICKS ? 2 : 4;
    let move = taken;
    do {
      path[tick++] = move;
      stepBody(world, moved, moves[move], tick);
      if (isHit(world, moved, tick, marginAt(tick))) return tick - 1;
      if (moves[move].once) move = 0;
    } while (tick < end && (now + tick) % stride);
    if (tick >= end) return end;
    const place =
      (Math.round(moved.x / cell) * 509 + Math.round(moved.y / cell)) * 31 + Math.round((2 * moved.vy) / cell);
    const key = (((place * 7 + Math.round((2 * moved.vx) / cell)) * 2 + moved.jumped) * 64 + tick) & 0x3fffffff;
    let reached = deadEnds.get(key);
    if (reached !== undefined) return reached;
    reached = tick;
    // A jump that is still far off is only held or let go. How to steer it can wait.
    const flies = world.canStand && !moved.stands && tick - start > NEAR_TICKS;
    const first = flies ? move : (lastPlan?.get(now + tick) ?? move);
    for (let turn = -1; turn < (flies ? 1 : moves.length) && reached < end && nodes > 0; turn++) {
      const next = turn < 0 ? first : turn;
      if (turn === first || (moves[next].crouches && !moved.stands)) continue;
      nodes--;
      reached = Math.max(reached, search(tick, next, depth + 1));
    }
    if (reached < end && nodes > 0) deadEnds.set(key, reached);
    return reached;
  }

  const results = moves.map(() => ({ tick: start, margin: margins.at(-1) }));
  let plan = null;
  margins.forEach((level, rank) => {
    [margin, deadEnds, world.landing] = [level, new Map(), level];
    results.forEach((result, move) => {
      if (moves[move].crouches && !body.stands) return;
      if (result.tick < end) {
        const share = (mostNodes * (level > 0 ? WIDE_MARGIN_SHARE : 1)) / moves.length;
        const tryFrom = (earlier, most) => {
          [lastPlan, nodes] = [earlier, most];
          copyBody(bodies[0], body);
          result.tick = Math.max(result.tick, search(start, move, 0));
        };
        // A plan that is only ever mended at its end keeps moves that it no longer needs.
        if (!move) tryFrom(null, share * AFRESH_SHARE);
        if (result.tick < end) tryFrom(state.plan, move ? share : share * AFRESH_SHARE);
        if (result.tick < end) result.tick = Math.max(result.tick, hold(move));
        if (result.tick === end) plan ??= new Map(Array.from(path.subarray(0, end), (it, tick) => [now + tick, it]));
      }
      // A search may give up on what is far off, so a margin counts for as long as it was kept.
      result.margin += ((level - (margins[rank + 1] ?? level)) * (result.tick - start)) / (end - start);
    });
  });
  state.plan = plan ?? state.plan;
  return results;
}

/** `rewardPx` and `aheadPx` for one first move. With no safe path, they are as if the player then stood still. */
function searchGoals({ world, body, moves, start, end }, first, isSafe, scene, { lineUp, direction }, routes) {
  const [alongX, alongY] = direction ?? [0, 0];
  const [countX, countY] = [lineUp === "y" ? 0 : 1, lineUp === "x" ? 0 : 1];
  const apart = (it, from, tick) => {
    const dx = countX * Math.max(0, Math.abs(it.x + it.vx * tick - from.x) - (lineUp ? 0 : (it.w + from.w) / 3));
    const dy =
      countY * Math.max(0, Math.abs(it.y + it.vy * tick - from.y + from.h / 2) - (lineUp ? 0 : (it.h + from.h) / 3));
    return Math.sqrt(dx * dx + dy * dy);
  };
  const ahead = (scene.reward ?? []).filter((it) => alongX * (it.x - body.x) + alongY * (it.y - body.y) > -body.w);
  const goals = ahead.sort((a, b) => apart(a, body, 0) - apart(b, body, 0)).slice(0, MAX_GOALS);
  const ticks = end - start;
  const startPx = routes ? routePx(routes, body) : Infinity;
  let rewardPx = Infinity;
  let aheadPx = -Infinity;

  function play(held, second, isUnsafe = false) {
    const moved = copyBody(bodies[0], body);
    let distances = 0;
    let advance = 0;
    let distance = Infinity;
    // A jump is no gain in height until it lands.
    let level = body.stands || !world.canStand ? body.y : body.y + body.h * 4;
    for (let since = 0; since < ticks;) {
      const move = since < held ? first : second;
      const kept = since < held ? since : since - held;
      const step = kept < EXACT_TICKS ? 1 : Math.min(LONGEST_STEP, (since < held ? held : ticks) - since);
      const tick = start + (since += step);
      stepBody(world, moved, move.once && kept ? moves[0] : move, tick, step);
      if (!isUnsafe && isHit(world, moved, tick, 0)) return;
      if (startPx < Infinity) distance = Math.min(distance, routePx(routes, moved), startPx + scene.width);
      else if (distance > 0 || lineUp) {
        distance = goals.length ? Infinity : 0;
        for (let at = 0; at < goals.length; at++) distance = Math.min(distance, apart(goals[at], moved, tick));
      }
      distances += step * distance;
      if (!direction && distances >= rewardPx * ticks) return;
      level = moved.stands || !world.canStand ? moved.y : Math.max(level, moved.y);
      advance += step * (alongX * (moved.x - body.x) + alongY * (level - body.y));
    }
    rewardPx = Math.min(rewardPx, distances / ticks);
    aheadPx = Math.max(aheadPx, advance / ticks);
  }

  if (isSafe) play(ticks, first);
  const mayJump = body.stands || first.jumps;
  for (const share of isSafe ? FIRST_SHARES : []) {
    // A jump that is put off for long can be planned at a later decision.
    const seconds = moves.filter((move) => move !== first && (!move.jumps || (share === FIRST_SHARES[0] && mayJump)));
    for (const second of seconds) play(Math.ceil(share * ticks), second);
  }
  const isSure = rewardPx < Infinity || !world.canStand;
  // What cannot fall can often be saved by a longer plan, as `safeMs` tells.
  if (rewardPx === Infinity && !world.canStand) play(1, moves[0], true);
  if (rewardPx === Infinity)
    [rewardPx, aheadPx] = [startPx < Infinity ? startPx : goals.length ? apart(goals[0], body, 0) : 0, 0];
  return { isSure, rewardPx, aheadPx };
}
