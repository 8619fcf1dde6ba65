// The dialog that gets packs: list a repo, download, read what would run, install.

import { taskPoller, get, isRunning, post, stop } from "./api.js";
import { $, showError, h, onSubmit, put, quote } from "./dom.js";
import { go, library } from "./library.js";
import { counted, dotted, number } from "./format.js";

const FOLDERS = {
  updated: "Its game files take the place of the ones that play now, which you have not edited.",
  kept: "Your game files differ from the pack's, and stay.",
  replaced: "Your game files are set aside.",
  evicted: "Your game of this id is set aside, with its versions.",
};

const { replace } = $("consent").elements;
let repo = null;
let download = null;

function showStep(id) {
  for (const step of ["offer", "downloading", "consent"]) $(step).hidden = step !== id;
}

/** With nothing hidden: a line break or a direction mark could disguise what an expression does. */
const escapeInvisible = (text) =>
  text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (char) => `\\u{${char.codePointAt(0).toString(16)}}`);

function offer([id, { name, perception, versions, models, score }]) {
  const about = dotted(
    perception,
    counted(versions.length, "version"),
    models && "Laya",
    score !== null && `score ${number(score)}`,
  );
  const box = h("input", { type: "checkbox", value: id, checked: "" });
  return h("li", { class: "card" }, h("label", { class: "check" }, box, h("b", {}, name), h("small", {}, about)));
}

function previewCard({ id, name, url, page_files, expressions, folder, added, models }) {
  const page = page_files ? `${url}, which comes in the pack with its scripts` : url;
  const rows = [["page", page], ...Object.entries(expressions)];
  const about = dotted(id, counted(added.length, "new version"), counted(models.length, "new model"));
  return h(
    "div",
    { class: "card stack" },
    h("p", {}, h("b", {}, name), " ", h("span", { class: "muted" }, about)),
    h(
      "dl",
      { class: "facts mono" },
      rows.map(([key, text]) => [h("dt", {}, escapeInvisible(key)), h("dd", {}, escapeInvisible(text))]),
    ),
    FOLDERS[folder] && h("p", { class: "warn" }, FOLDERS[folder]),
  );
}

async function preview() {
  showError("");
  put($("previews"));
  $("install").disabled = true;
  const { games, engines } = await get("packs/preview", { task: download.id, replace: replace.checked });
  const files = Object.entries(engines).map(([name, text]) =>
    h("div", { class: "card" }, `engines/${name}`, quote(text)),
  );
  put($("previews"), games.map(previewCard), files);
  $("install").disabled = false;
}

const downloader = taskPoller((view) => {
  download = view;
  if (view.total) $("download-bar").value = view.received / view.total;
}, 100);

async function awaitDownload(task) {
  showStep("downloading");
  $("download-bar").removeAttribute("value");
  const last = await downloader.follow(task);
  if (!last) return;
  showStep(last.status === "done" ? "consent" : repo && "offer");
  if (last.error) showError(last.error);
  if (last.status !== "done") return;
  replace.checked = false;
  replace.focus();
  await preview();
}

onSubmit($("repo"), async (values) => {
  showStep(null);
  const games = Object.entries(await post("packs/browse", values));
  if (!games.length) return showError(`${values.repo} has no games.`);
  repo = values.repo;
  put($("offered"), games.map(offer));
  showStep("offer");
});

onSubmit($("offer"), async () => {
  const games = [...$("offered").querySelectorAll(":checked")].map((box) => box.value);
  if (!games.length) return showError("Choose at least one game.");
  await awaitDownload(await post("packs/download", { repo, games }));
});

onSubmit($("consent"), async () => {
  const { games } = await post("packs/install", { task: download.id, replace: replace.checked });
  showStep(null);
  $("packs").close();
  await library.load();
  go("play", games[0]?.id);
});

replace.addEventListener("change", preview);
$("download-stop").addEventListener("click", () => stop(download));
$("open-packs").addEventListener("click", async () => {
  $("packs").showModal();
  showError("");
  const [usual, { tasks }] = await Promise.all([get("packs/repo"), get("status")]);
  $("repo").elements.repo.value ||= usual;
  const running = tasks.find((task) => task.kind === "download" && isRunning(task));
  if (running && running.id !== download?.id) await awaitDownload(running);
});
