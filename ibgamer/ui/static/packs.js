// The dialog that gets packs: list a repo, download, read what would run, install.

import { LOST, taskPoller, get, post, stop } from "./api.js";
import { $, folded, showError, showNotice, h, onSubmit, pill, put, quote } from "./dom.js";
import { go, library } from "./library.js";
import { counted, dotted, number } from "./format.js";
import { keptEdits, store, stored } from "./storage.js";

const FOLDERS = {
  updated: "Its game files take the place of the ones that play now, which you have not edited.",
  kept: "Your game files differ from the pack's, and stay.",
  replaced: "Your game files are set aside.",
  evicted: "Your game of this id is set aside, with its versions.",
};

const { replace } = $("consent").elements;
let repo = null;
let download = null;
let browsing = null;

const edits = keptEdits($("repo"));

function showStep(id) {
  for (const step of ["browsing", "offer", "downloading", "consent"]) $(step).hidden = step !== id;
  if (id !== "downloading" && id !== "consent") store("download", null);
}

/** With nothing hidden: a line break or a direction mark could disguise what an expression does. */
const escapeInvisible = (text) =>
  text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (char) => `\\u{${char.codePointAt(0).toString(16)}}`);

function offer([id, { name, perception, versions, models, score, lacking }]) {
  const about = dotted(
    perception,
    counted(versions.length, "version"),
    models && "Laya",
    score !== null && `mean at its gate ${number(score)}`,
  );
  const box = h("input", { type: "checkbox", value: id, checked: lacking !== 0 && "" });
  const mark =
    lacking === 0 ? pill("In your library", "good") : lacking && pill(counted(lacking, "new version"), "cool");
  const label = h("label", { class: "check" }, box, h("b", {}, name), mark, h("small", {}, about));
  return h("li", { class: "card" }, label);
}

function previewCard({ id, name, url, page_files, expressions, extractors, folder, added, models }) {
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
    Object.entries(extractors).map(([version, source]) => {
      const lines = source.trimEnd().split(/\r?\n/);
      const title = `The extractor of its v${version}, which runs in a sandbox: ${counted(lines.length, "line")}`;
      return folded(title, quote(lines.map(escapeInvisible).join("\n")));
    }),
    FOLDERS[folder] && h("p", { class: "warn" }, FOLDERS[folder]),
  );
}

async function preview() {
  showError("");
  put($("previews"));
  $("install").disabled = true;
  const { id, repo: asked } = download;
  put($("pack-source"), asked);
  const { games, engines, source, commit } = await get("packs/preview", { task: id, replace: replace.checked });
  if (id !== download.id) return;
  put($("pack-source"), commit ? `${source} at ${commit.slice(0, 7)}` : source);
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
  store("download", task);
  $("download-bar").removeAttribute("value");
  const last = await downloader.follow(task);
  if (!last) return;
  showStep(last.status === "done" ? "consent" : repo && "offer");
  showError(LOST[last.status]?.[2] ?? last.error ?? "");
  if (last.status !== "done") return;
  replace.checked = false;
  replace.focus();
  await preview();
}

/** What was listed or downloaded belongs to the repo that was named then. */
function forgetRepo() {
  downloader.drop();
  stop(download);
  repo = browsing = null;
  showStep(null);
}

$("repo").addEventListener("input", forgetRepo);
onSubmit($("repo"), async (values) => {
  forgetRepo();
  const mine = (browsing = {});
  showStep("browsing");
  const listed = await post("packs/browse", values).finally(() => browsing === mine && showStep(null));
  if (browsing !== mine) return;
  const games = Object.entries(listed);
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
  const { games, set_aside } = await post("packs/install", { task: download.id, replace: replace.checked });
  showStep(null);
  $("packs").close();
  await library.load();
  await go("play", games[0]?.id);
  const names = games.map(({ name, added }) => `${name} (${counted(added.length, "new version")})`);
  showNotice(`Installed ${names.join(", ")}.${set_aside ? ` Your own files are in ${set_aside}.` : ""}`);
});

replace.addEventListener("change", preview);
$("download-stop").addEventListener("click", () => stop(download));

/** Goes on with a download that is running, or that waits for consent. */
async function open() {
  $("packs").showModal();
  store("getting packs", true);
  showError("");
  edits.restore();
  const [usual, { tasks }] = await Promise.all([get("packs/repo"), get("status")]);
  $("repo").elements.repo.value ||= usual;
  const task = stored("download") ?? tasks.find((each) => each.kind === "download" && each.status === "running");
  if (task && task.id !== download?.id) await awaitDownload(task);
}

$("packs").addEventListener("close", () => store("getting packs", false));
$("open-packs").addEventListener("click", open);
if (stored("getting packs")) open();
