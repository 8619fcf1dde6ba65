// Keeps the answer out of the state, so that the engine is no rubber stamp.
// This rule is part of format 1: a change to a word or a limit would change how saved versions play.

// Words that pass judgement. `target`, `safe`, `action`, `next` and `plan` are left out, since facts use them too.
const ADVICE_WORDS = [
  ...["advice", "advise", "advised", "advisable", "should", "must", "ought"],
  ...["recommend", "recommends", "recommended", "recommendation", "recommendations"],
  ...["suggest", "suggests", "suggested", "suggestion", "suggestions"],
  ...["best", "optimal", "prefer", "preferred", "decide", "decided", "decision", "verdict", "answer"],
];
const FACT_WORDS = new Set(["heading", "facing", "direction", "last", "current"]);
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu;
const MAX_DEPTH = 64;
const MAX_REMEMBERED = 2048;

const PLAIN = 0;
const FACT = 1;
const ADVICE = 2;

const { keys } = Object;
const { isArray } = Array;

/** One spelling for `move_left`, `moveLeft` and `Move left`. A leading dash stays: "-1" is not "1". */
function spelling(text) {
  return text
    .trim()
    .toLowerCase()
    .replace(/(?!^)[\s_-]/g, "");
}

/** The same keys and strings come back on every decision. An extractor may also invent new ones without end. */
function remembering(compute) {
  const known = new Map();
  return (text) => {
    let result = known.get(text);
    if (result === undefined) {
      if (known.size >= MAX_REMEMBERED) known.clear();
      known.set(text, (result = compute(text)));
    }
    return result;
  };
}

/** Returns `(state, report) => state`, which strips in place and calls `report(path)` for each thing stripped. */
export function makeGuard(actionNames) {
  const actions = new Set(actionNames.map(spelling));
  const advice = new Set();
  for (const word of ADVICE_WORDS) {
    // `shouldjump` has no seam to split at.
    for (const ending of ["", "action", "move", ...actions]) advice.add(word + ending);
  }

  const namesAction = remembering((text) => actions.has(spelling(text)));
  const kindOfKey = remembering((key) => {
    const words = (key.match(WORD) ?? []).map((word) => word.toLowerCase());
    if (words.some((word) => advice.has(word))) return ADVICE;
    return words.some((word) => FACT_WORDS.has(word)) ? FACT : PLAIN;
  });

  /** Strips what is inside `value`, and says whether `value` itself may stay. `trail` has null for a list's item. */
  function clean(value, kind, trail, report) {
    if (kind === ADVICE) return false;
    if (typeof value === "string") return kind === FACT || !namesAction(value);
    if (typeof value !== "object" || value === null) return true;
    if (trail.length >= MAX_DEPTH) return false;
    const fields = isArray(value) ? null : keys(value);
    for (let at = 0; at < (fields ?? value).length; at++) {
      const key = fields && fields[at];
      trail.push(key);
      if (!clean(value[key ?? at], fields ? kindOfKey(key) : kind, trail, report)) {
        if (fields) delete value[key];
        else value[at] = null;
        report(pathOf(trail));
      }
      trail.pop();
    }
    return true;
  }

  return (state, report) => {
    if (clean(state, PLAIN, [], report)) return state;
    report("(state)");
    return null;
  };
}

function pathOf(trail) {
  return trail.map((key, depth) => (key === null ? "[]" : depth > 0 ? `.${key}` : key)).join("");
}
