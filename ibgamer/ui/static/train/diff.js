// The diff between two policies, as coloured lines.

import { h } from "../dom.js";

function toneOf(line) {
  if (/^(\+\+\+ |@@)/.test(line)) return "faint";
  return { "+": "good", "-": "bad" }[line[0]];
}

/** A unified diff, coloured. Both sides of it name the same file, so the name is shown once. */
export function diffView(diff) {
  const lines = diff.split("\n").filter((line) => !/^--- (extractor\.js|rules\.yaml)$/.test(line));
  return h(
    "pre",
    { class: "diff", tabindex: 0 },
    lines.map((line) => h("span", { class: toneOf(line) }, line)),
  );
}
