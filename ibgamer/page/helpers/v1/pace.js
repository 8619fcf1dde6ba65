// How long ago things happened, for a game that takes one input at a time.

/** The game time since the last action other than `idle` landed. It is 0 at the next decision, and -1 until then. */
export function sinceAction(memory, info, idle) {
  if (info.action !== idle) memory.actedMs = info.nowMs;
  return info.pending.some((input) => input.action !== idle) ? -1 : info.nowMs - (memory.actedMs ?? 0);
}

/** The game time for which these objects have kept their looks and places. */
export function stillFor(memory, info, objects) {
  const sight = objects.map(({ look, text, x, y }) => look + text + Math.round(x) + "," + Math.round(y)).join();
  if (sight !== memory.sight) [memory.sight, memory.changedMs] = [sight, info.nowMs];
  return info.nowMs - memory.changedMs;
}
