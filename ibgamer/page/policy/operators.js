// What each operator of the expression language means. policy/operators.py is its twin, and a test holds them equal.
// Values are JSON's. No operator throws: where there is no answer, the result is null.

// Taken now, before the game's own scripts can replace them.
const { hasOwn, keys } = Object;
const { isArray } = Array;
const { abs, ceil, floor, max, min, sign, sqrt } = Math;
const { isFinite: isNumber, isInteger } = Number;

const HALF_CHARACTER = /\p{Surrogate}/u;

const isRecord = (value) => typeof value === "object" && value !== null && !isArray(value);
const score = (value) => (isNumber(value) ? value : null);
const number = (value) => (typeof value === "boolean" ? +value : score(value));

function size(value) {
  if (typeof value === "string") return [...value].length;
  if (isArray(value)) return value.length;
  return isRecord(value) ? keys(value).length : null;
}

function truthy(value) {
  return typeof value === "object" && value !== null ? size(value) > 0 : !!value;
}

function get(owner, key) {
  if (isRecord(owner)) return typeof key === "string" && hasOwn(owner, key) ? owner[key] : null;
  const items = typeof owner === "string" ? [...owner] : owner;
  if (!isArray(items) || !isInteger(key) || key < -items.length || key >= items.length) return null;
  return items[key < 0 ? items.length + key : key];
}

function unary(compute) {
  return (value) => (number(value) === null ? null : score(compute(+value)));
}

function binary(compute) {
  return (a, b) => (number(a) === null || number(b) === null ? null : score(compute(+a, +b)));
}

function ordering(compare) {
  return (a, b) => number(a) !== null && number(b) !== null && compare(+a, +b);
}

/** A function of several numbers, or of one list of them. */
function fold(compute, empty) {
  const step = binary(compute);
  return (...values) => {
    const items = values.length === 1 ? values[0] : values;
    if (!isArray(items)) return null;
    let result = items.length > 0 ? number(items[0]) : empty;
    for (let at = 1; at < items.length; at++) result = step(result, items[at]);
    return result;
  };
}

/** The first value whose truth is `wanted`, or else the last. */
function firstThatIs(wanted) {
  return (...values) => {
    let at = 0;
    while (at < values.length - 1 && truthy(values[at]) !== wanted) at++;
    return values[at];
  };
}

/** Whether a remainder has the sign that Python would not give it. */
const wraps = (remainder, divisor) => remainder !== 0 && remainder < 0 !== divisor < 0;

// floor(a / b) would make 1 // 0.1 ten, where Python, in step with its modulo, says nine.
function floorDivide(a, b) {
  const quotient = (a - (a % b)) / b - (wraps(a % b, b) ? 1 : 0);
  return floor(quotient) + (quotient - floor(quotient) > 0.5 ? 1 : 0);
}

function roundHalfToEven(x) {
  const size = abs(x);
  const fraction = size - floor(size);
  return sign(x) * (floor(size) + (fraction > 0.5 || (fraction === 0.5 && floor(size) % 2 === 1) ? 1 : 0));
}

function power(base, times) {
  let product = 1;
  for (let done = 0; done < times; done++) product *= base;
  return product;
}

function equal(a, b) {
  if (isArray(a) && isArray(b)) return a.length === b.length && a.every((item, at) => equal(item, b[at]));
  if (isRecord(a) && isRecord(b)) {
    return size(a) === size(b) && keys(a).every((key) => hasOwn(b, key) && equal(a[key], b[key]));
  }
  return number(a) === null ? a === b : number(a) === number(b);
}

function within(item, container) {
  if (isArray(container)) return container.some((other) => equal(item, other));
  if (typeof item !== "string") return false;
  if (typeof container === "string") return container.includes(item) && !HALF_CHARACTER.test(item);
  return isRecord(container) && hasOwn(container, item);
}

function chain(...parts) {
  for (let at = 1; at < parts.length; at += 2) {
    if (!operators[parts[at]](parts[at - 1], parts[at + 1])) return false;
  }
  return true;
}

/** The place of the highest number, the first on a tie; -1 if there is none. */
function highest(...values) {
  let best = -1;
  for (let at = 0; at < values.length; at++) {
    if (isNumber(values[at]) && (best < 0 || values[at] > values[best])) best = at;
  }
  return best;
}

function decision(rule, action, x, y) {
  if (!isNumber(x) || !isNumber(y)) return [rule, action, null, null];
  return [rule, action, min(max(x, 0), 1), min(max(y, 0), 1)];
}

const atLeast = binary(max);
const atMost = binary(min);

export const operators = {
  truthy,
  highest,
  decision,
  get,
  number,
  list: (...items) => items,
  if: (test, then, otherwise) => (truthy(test) ? then : otherwise),
  not: (value) => !truthy(value),
  and: firstThatIs(false),
  or: firstThatIs(true),
  add: binary((a, b) => a + b),
  subtract: binary((a, b) => a - b),
  multiply: binary((a, b) => a * b),
  divide: binary((a, b) => a / b),
  floorDivide: binary(floorDivide),
  modulo: binary((a, b) => (a % b) + (wraps(a % b, b) ? b : 0)),
  negate: unary((x) => -x),
  power: binary(power),
  equal,
  unequal: (a, b) => !equal(a, b),
  less: ordering((a, b) => a < b),
  atMost: ordering((a, b) => a <= b),
  greater: ordering((a, b) => a > b),
  atLeast: ordering((a, b) => a >= b),
  in: within,
  notIn: (item, container) => !within(item, container),
  is: (a, b) => a === b,
  isNot: (a, b) => a !== b,
  chain,
  abs: unary(abs),
  ceil: unary(ceil),
  floor: unary(floor),
  round: unary(roundHalfToEven),
  sign: unary(sign),
  sqrt: unary(sqrt),
  hypot: binary((x, y) => sqrt(x * x + y * y)),
  clamp: (x, low, high) => atMost(atLeast(x, low), high),
  len: size,
  min: fold(min, null),
  max: fold(max, null),
  sum: fold((a, b) => a + b, 0),
};
