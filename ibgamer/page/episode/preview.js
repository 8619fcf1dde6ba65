// Any value of the page as JSON, for `inspect --eval`. A game's objects are large and refer to each other, so it is cut.

const MAX_DEPTH = 6;
const MAX_ITEMS = 200;
const MAX_VALUES = 5000;
const MAX_TEXT = 2000;

function primitive(value) {
  if (typeof value === "string") return value.length > MAX_TEXT ? `${value.slice(0, MAX_TEXT)}...` : value;
  if (typeof value === "function") return `[function ${value.name}]`;
  return value === null || typeof value === "boolean" || Number.isFinite(value) ? value : String(value);
}

function field(owner, key) {
  try {
    return owner[key];
  } catch (error) {
    return `[it threw ${error}]`;
  }
}

function firstItems(iterable) {
  const items = [];
  for (const item of iterable) if (items.push(item) > MAX_ITEMS) return [...items.slice(0, -1), "..."];
  return items;
}

/** It goes breadth first, so that one huge field does not crowd out its neighbours. */
export function preview(whole) {
  const root = {};
  const queue = [{ into: root, key: "value", value: whole, above: [] }];
  for (const { into, key, value, above } of queue) {
    if (typeof value !== "object" || value === null) into[key] = primitive(value);
    else if (above.includes(value)) into[key] = "[circular]";
    else if (typeof field(value, "nodeName") === "string") into[key] = `<${value.nodeName.toLowerCase()}>`;
    else if (above.length >= MAX_DEPTH || queue.length >= MAX_VALUES) into[key] = "...";
    else {
      const isList = typeof field(value, Symbol.iterator) === "function";
      const names = isList ? null : firstItems(Object.keys(value));
      const items = names?.map((name) => field(value, name)) ?? firstItems(value);
      const copy = (into[key] = isList ? [] : Object.create(null));
      const path = [...above, value];
      items.forEach((item, at) => queue.push({ into: copy, key: names?.[at] ?? at, value: item, above: path }));
    }
  }
  return root.value;
}
