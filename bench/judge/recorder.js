// Reads a definition's expressions and a label's side by side, in one episode. `onFrame` takes the place of `over`, and
// `onDecision` that of `score`. Each expression is a function of the reader. Times are in frames.

/* exported makeRecorder */
function makeRecorder({ score, end, playing, labelScores, labelEnd }, { frames, early, late }) {
  const facts = { playing: false, end: null, labelEnd: null, failed: [], stopped: false, frame: -1 };
  const rows = [];

  // Each of the label's expressions has peaks of its own. Gives undefined if it throws.
  function read(expression, owner) {
    const peak = (value, name = "") => ibgamer.peak(value, `${owner} ${name}`);
    try {
      return expression(owner ? { ...ibgamer, peak } : ibgamer);
    } catch {
      return undefined;
    }
  }

  function toNumber(value) {
    const number = typeof value === "string" && value.trim() ? Number(value) : value;
    return Number.isFinite(number) ? number : null;
  }

  function fail(key) {
    if (!facts.failed.includes(key)) facts.failed.push(key);
  }

  function isDone() {
    if (facts.end !== null) return facts.labelEnd !== null || facts.frame >= facts.end + early;
    return facts.frame >= (facts.labelEnd === null ? frames : facts.labelEnd + late);
  }

  function onFrame() {
    if (++facts.frame === 0) facts.playing = Boolean(read(playing, "playing"));
    if (facts.labelEnd === null && read(labelEnd, "end")) facts.labelEnd = facts.frame;
    if (facts.end === null) {
      const value = read(end);
      if (value === undefined || typeof value === "function") fail("end");
      else if (value) facts.end = facts.frame;
    }
    return (facts.stopped = isDone());
  }

  function onDecision() {
    const value = toNumber(read(score));
    if (value === null && (facts.end ?? facts.frame) === facts.frame) fail("score");
    if (facts.labelEnd === null && facts.end === null)
      rows.push([facts.frame, value, ...labelScores.map((each, index) => toNumber(read(each, `score ${index}`)))]);
    return 0;
  }

  return { facts, rows, onFrame, onDecision };
}
