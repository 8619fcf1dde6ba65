// The numbers on the preview's picture. A click on one, or on its tag, makes it the score.

import { $, h, putIfChanged, setText } from "../dom.js";
import { number } from "../format.js";
import { choose, chosen } from "./choices.js";

// In fractions of the picture. Only the middle of a line of text is known, and a line is wider than it is high.
const REACH = { x: 0.22, y: 0.08 };
const NUMBER_WIDTH = 0.1;
const HINT = "Click the score on the picture to choose it.";

let lines = [];

function pick({ expression, label, value }) {
  choose("score", expression);
  setText($("preview-note"), `The score is now the number that you clicked: ${`${label} ${number(value)}`.trim()}.`);
}

function numberAt(x, y) {
  const distance = ([{ at }]) => Math.hypot((at[0] - x) / REACH.x, (at[1] - y) / REACH.y);
  const [line] = lines.filter((each) => distance(each) <= 1).sort((one, other) => distance(one) - distance(other));
  if (!line) return null;
  const place = Math.floor(line.length / 2 + (x - line[0].at[0]) / NUMBER_WIDTH);
  return line[Math.max(0, Math.min(line.length - 1, place))];
}

export function markNumber() {
  for (const tag of $("preview-numbers").querySelectorAll("button")) {
    tag.ariaPressed = String(tag.value === chosen("score"));
  }
}

export function showNumbers(numbers) {
  lines = [...Map.groupBy(numbers, ({ at }) => at.join()).values()];
  const tag = ({ expression }) => h("button", { type: "button", value: expression, title: "Make this the score" });
  const expressions = lines.map((line) => line.map((each) => each.expression));
  putIfChanged($("preview-numbers"), expressions, () => lines.map((line) => h("div", {}, line.map(tag))));
  lines.forEach((line, row) => {
    const [tags, [x, y]] = [$("preview-numbers").children[row], line[0].at];
    tags.style.setProperty("--x", `${100 * x}cqw`);
    tags.style.setProperty("--y", `${100 * y}%`);
    tags.classList.toggle("above", y > 0.8);
    line.forEach(({ label, value }, index) => setText(tags.children[index], `${label} ${number(value)}`.trim()));
  });
  markNumber();
}

export function clearNumbers() {
  showNumbers([]);
  setText($("preview-note"), HINT);
}

$("add-goal").addEventListener("input", () => setText($("preview-note"), HINT));
$("preview-numbers").addEventListener("click", ({ target, currentTarget, clientX, clientY }) => {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  const tagged = lines.flat().find((each) => each.expression === target.value);
  const found = tagged ?? numberAt((clientX - left) / width, (clientY - top) / height);
  if (found) return pick(found);
  const others = lines.length ? "Click one that has a tag, or choose" : "It may be part of an image. Choose";
  setText($("preview-note"), `No number can be read there. ${others} a candidate or write your own.`);
});
