// What one inhabitant saw, and why it acted.

import { h, pill, quote, section } from "../dom.js";
import { counted, dotted, number } from "../format.js";

const CELLS = { "@": "warn", P: "cool", "*": "good", "#": "bad", ".": "faint", "~": "faint" };

function actionText({ kind, text, cells, price, to }, inhabitants) {
  if (kind === "say") return `say “${text}”`;
  return to === null ? kind : `${kind} ${counted(cells, "cell")} for ${number(price)}, with ${inhabitants[to]?.name}`;
}

/** A row of the map is coloured, and never wraps. */
function sightLine(line) {
  if (!/^\S( \S)+$/.test(line)) return `${line}\n`;
  return h(
    "span",
    { class: "cells" },
    [...`${line}\n`].map((cell) => h("span", { class: CELLS[cell] }, cell)),
  );
}

export function inspectorView({ id, turn, name, personality, engine, saw, action, why, result, call }, inhabitants) {
  const { colour, energy, land, alive } = inhabitants[id];
  const acted = actionText(action, inhabitants);
  const swatch = h("span", { class: "swatch", style: { background: colour } });
  return [
    h(
      "section",
      {},
      h("p", { class: "row" }, swatch, h("span", { class: "headline" }, name), pill(personality.name, "cool")),
      h("p", { class: "muted" }, dotted(alive ? `${number(energy)} energy` : "dead", counted(land, "cell"), engine)),
    ),
    section(
      `Why it acted in turn ${turn}`,
      h("p", {}, h("b", { class: "warn" }, acted), h("span", { class: "muted" }, ` → ${result}`)),
      h("p", { class: "why" }, why),
      call?.problem && h("p", { class: "bad" }, call.problem),
    ),
    section("What it saw", quote(saw.split("\n").map(sightLine), "sight")),
    call?.reply && section("The model's reply", quote(call.reply)),
  ];
}
