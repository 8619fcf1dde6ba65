// The expressions of a game.yaml. A broken one ends the episode with its key; it never passes for 0 or false.

import { Failure } from "../failure.js";

// Sums and differences of many scores must still fit a double.
const MAX_NUMBER = 1e300;

function describe(value) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  // As text, [2] and a big-number library's 2 would read as the number.
  if (value && typeof value === "object") return Array.isArray(value) ? "an array" : "an object";
  return String(value);
}

/** `getWindow` gives the window to run in, which may not exist yet. */
export function expression(key, source, getWindow) {
  let compiled, compiledIn;
  return () => {
    const win = getWindow();
    try {
      if (compiledIn !== win.document) compiled = win.eval(`() => (${source}\n)`);
      compiledIn = win.document;
      const value = compiled();
      if (value !== undefined) return value;
    } catch (error) {
      throw new Failure("definition", `${key}: the expression failed in the page with ${error}`);
    }
    throw new Failure("definition", `${key}: the expression gave undefined. Check its names, or start it with !!`);
  };
}

export function numberExpression(key, source, getWindow) {
  const read = expression(key, source, getWindow);
  return () => {
    const value = read();
    const number = typeof value === "bigint" || (typeof value === "string" && value.trim()) ? Number(value) : value;
    if (typeof number !== "number" || Number.isNaN(number)) {
      throw new Failure("definition", `${key}: the expression gave ${describe(value)}, which is not a number`);
    }
    if (number >= -MAX_NUMBER && number <= MAX_NUMBER) return number;
    throw new Failure(
      "definition",
      `${key}: the expression gave ${number}, past the limit of 1e300. Use its logarithm`,
    );
  };
}

export function truthExpression(key, source, getWindow) {
  if (!source) return () => false;
  const read = expression(key, source, getWindow);
  return () => {
    const value = read();
    if (typeof value !== "function") return Boolean(value);
    throw new Failure("definition", `${key}: the expression gave a function. Call it: add ()`);
  };
}
