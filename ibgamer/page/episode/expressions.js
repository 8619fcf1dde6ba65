// The expressions of a game.yaml. A broken one ends the episode with its key; it never passes for 0 or false.

import { Failure } from "../failure.js";

const describe = (value) => (typeof value === "string" ? JSON.stringify(value.slice(0, 40)) : String(value));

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
    const number = typeof value === "string" && value.trim() ? Number(value) : value;
    if (Number.isFinite(number)) return number;
    throw new Failure("definition", `${key}: the expression gave ${describe(value)}, which is not a number`);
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
