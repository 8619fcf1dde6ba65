// The list of games on the left.

import { address, get } from "./api.js";
import { $, h, markCurrent, putIfChanged } from "./dom.js";
import { counted, dotted, hueOf, number } from "./format.js";
import { isMarked, mark } from "./mark.js";

const FIRST_GAMES = ["platformer", "dino"];
const MEANS = "The active version's mean score, and that of play that ignores the screen, on the same seeds";

let games = [];
let thumbnails = {};
let page = "play";

export const link = (page, subject) => `#/${page}${subject ? `/${encodeURIComponent(subject)}` : ""}`;

/** What plays at once comes first. */
const rank = (game) => (game.problem ? 4 : 2 * game.needs_network + (game.versions.length ? 0 : 1));
const isRemote = (game) => /^https?:/.test(game.url);

function meanScore({ versions, mean, blind_mean }) {
  if (!versions.length) return "No policy yet";
  if (mean === null) return "Not measured yet";
  return ["Mean ", h("b", {}, number(mean)), blind_mean !== null && ` · blind ${number(blind_mean)}`];
}

function entry(game, index) {
  const versions = game.versions.length && counted(game.versions.length, "version");
  const about = dotted(game.needs_network && "online", versions, game.perception, game.models.length && "Laya");
  const lines = game.problem
    ? h("small", { class: "bad" }, "Cannot be read")
    : [h("small", { title: MEANS }, meanScore(game)), h("small", { title: about }, about)];
  const words = h("div", {}, h("b", {}, game.name || game.id), lines, isMarked(game, game.active) && mark());
  const thumb = h("span", { class: "thumb", "aria-hidden": "true", "data-hue": hueOf(index + 1) });
  return h("li", {}, h("a", { class: "entry", "data-game": game.id, title: game.problem }, thumb, words));
}

function draw() {
  putIfChanged($("games"), games, () => games.map(entry));
  $("game-count").textContent = games.length;
  $("games")
    .querySelectorAll("a")
    .forEach((anchor, index) => {
      const { id, name } = games[index];
      const src = library.thumbnail(id);
      anchor.href = link(page, id);
      markCurrent(anchor, id === library.chosen);
      putIfChanged(anchor.firstChild, src, () => (src ? h("img", { src, alt: "" }) : [...(name || id)][0]));
    });
}

export const library = {
  chosen: null,
  async load() {
    games = (await get("games")).sort((one, other) => rank(one) - rank(other) || isRemote(one) - isRemote(other));
    draw();
  },
  choose(id, onPage) {
    const playable = games.filter((game) => rank(game) === 0).map((game) => game.id);
    library.chosen = id || library.chosen || (FIRST_GAMES.find((id) => playable.includes(id)) ?? games[0]?.id);
    page = onPage;
    draw();
    $("games").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  },
  name: (id) => games.find((game) => game.id === id)?.name || id,
  thumbnail: (game) => (Object.hasOwn(thumbnails, game) ? address("thumbnail", { game, key: thumbnails[game] }) : null),
  showThumbnails(keys) {
    if (JSON.stringify(keys) === JSON.stringify(thumbnails)) return;
    thumbnails = keys;
    draw();
    dispatchEvent(new Event("thumbnails"));
  },
};

/** Goes to a page, and loads it afresh if it is already showing. Resolves once the page has begun to load. */
export function go(page, subject) {
  const changed = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
  if (location.hash === link(page, subject)) dispatchEvent(new Event("hashchange"));
  else location.hash = link(page, subject);
  return changed;
}

$("games").addEventListener("keydown", (event) => {
  const neighbour = { ArrowDown: "nextSibling", ArrowUp: "previousSibling" }[event.key];
  if (!neighbour) return;
  event.preventDefault();
  event.target.closest("li")?.[neighbour]?.firstChild.focus();
});
