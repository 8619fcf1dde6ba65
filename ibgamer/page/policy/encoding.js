// Encodes a state as a row of numbers. policy/encoding.py is its twin, and says what each measure means.

// Taken now, before the game's own scripts can replace them.
const { hasOwn, keys } = Object;
const { isArray } = Array;

const TYPES = { boolean: 1, number: 2, string: 3, list: 4, object: 5 };

const typeOf = (value) => (isArray(value) ? "list" : typeof value);

/** The value at `path`, or null. A number in a path is a place in a list, from its end if negative. */
function valueAt(state, path) {
  let value = state;
  for (let depth = 0; depth < path.length && value !== null; depth++) {
    const step = path[depth];
    const isField = typeof step === "string";
    if (typeOf(value) !== (isField ? "object" : "list")) return null;
    const key = isField || step >= 0 ? step : value.length + step;
    value = hasOwn(value, key) ? value[key] : null;
  }
  return value;
}

const MEASURES = {
  type: (value) => TYPES[typeOf(value)],
  number(value) {
    if (typeof value === "string") return [...value].length;
    if (isArray(value)) return value.length;
    return typeof value === "object" ? keys(value).length : +value;
  },
  text(value, text) {
    if (!isArray(value)) return +(value === text);
    for (let at = 0; at < value.length; at++) if (value[at] === text) return 1;
    return 0;
  },
};

/** Fills `row` with one number for each of `features`, which are [path, measure, text]. */
export function encode(features, state, row) {
  for (let column = 0; column < features.length; column++) {
    const feature = features[column];
    const value = valueAt(state, feature[0]);
    row[column] = value === null ? 0 : MEASURES[feature[1]](value, feature[2]);
  }
}
