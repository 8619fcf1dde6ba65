// Chooses the page from the address, and keeps the top bar up to date.

import "./add/dialog.js";
import { agentsPage } from "./agents.js";
import { get, isRunning, sleep, visible } from "./api.js";
import { $, showError, h, markCurrent, putIfChanged } from "./dom.js";
import { library, link } from "./library.js";
import "./packs.js";
import { playPage } from "./play/page.js";
import { trainPage } from "./train/page.js";
import { worldPage } from "./world/page.js";

const PAGES = { play: playPage, train: trainPage, world: worldPage, agents: agentsPage };
const TASKS = {
  train: ["Training", "train"],
  distil: ["Distilling", "train"],
  measure: ["Measuring", "train"],
  world: ["World", "world"],
};
const PICTURES = ["thumbnails", "time_lapse", "add_preview", "add_showing"];
const STATUS_EVERY_MS = 1000;

let visit = new AbortController();
let shown = "play";

async function route() {
  const [, wanted, part = ""] = location.hash.split("/");
  shown = Object.hasOwn(PAGES, wanted) ? wanted : "play";
  const isOfAGame = shown === "play" || shown === "train";
  const subject = decodeURIComponent(part);
  library.choose(isOfAGame && subject, isOfAGame ? shown : "play");
  // So that Back to an address that named no game finds the one that it showed.
  if (isOfAGame && !subject && library.chosen) history.replaceState(null, "", link(shown, library.chosen));
  $("library").hidden = $("skip").hidden = !isOfAGame;
  for (const tab of document.querySelectorAll("[data-page]")) {
    const { page } = tab.dataset;
    $(page).hidden = page !== shown;
    markCurrent(tab, page === shown);
    if (page === "play" || page === "train") tab.href = link(page, library.chosen);
  }
  showError("");
  visit.abort();
  visit = new AbortController();
  await PAGES[shown](isOfAGame ? library.chosen : subject, visit.signal);
}

function showTasks(tasks) {
  const running = tasks.filter((task) => isRunning(task) && TASKS[task.kind]).map(({ kind, game }) => [kind, game]);
  putIfChanged($("running"), running, () =>
    running.map(([kind, game]) => {
      const [label, page] = TASKS[kind];
      return h("a", { class: "pill phase warn", href: link(page, game) }, `${label} ${game ?? "running"}`);
    }),
  );
}

async function watchStatus() {
  let ended;
  for (;;) {
    const status = await get("status").catch(() => null);
    $("offline").hidden = Boolean(status);
    showTasks(status?.tasks ?? []);
    if (status) {
      dispatchEvent(new CustomEvent("tasks", { detail: status.tasks }));
      library.showThumbnails(status.thumbnails);
      const now = status.tasks.filter((task) => !PICTURES.includes(task.kind) && !isRunning(task));
      const key = now.map((task) => task.id).join();
      if (key !== (ended ?? key)) library.load();
      ended = key;
    }
    await sleep(STATUS_EVERY_MS);
    await visible();
  }
}

const root = document.documentElement;
if (localStorage.theme) root.dataset.theme = localStorage.theme;
$("theme").addEventListener("click", () => {
  const now = root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  localStorage.theme = root.dataset.theme = now === "dark" ? "light" : "dark";
});
$("skip").addEventListener("click", () => $(shown).focus());
addEventListener("unhandledrejection", (event) => showError(event.reason.message));
addEventListener("hashchange", route);

library
  .load()
  .then(route)
  .finally(() => (document.body.dataset.ready = ""));
watchStatus();
