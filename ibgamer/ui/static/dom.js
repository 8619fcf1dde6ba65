// Building the page. Text from games, models and packs only ever becomes text nodes.

export const $ = (id) => document.getElementById(id);

const NOTICE_MS = 15000;
const SVG = "http://www.w3.org/2000/svg";

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    // The page's content security policy refuses style attributes.
    else if (name === "style") Object.entries(value).forEach((entry) => element.style.setProperty(...entry));
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  put(element, children);
  return element;
}

/** An element. An attribute that is a function listens for the event of that name. */
export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);

/** Replaces the children. Arrays are flattened, and false, null and undefined are left out. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
}

const drawnFrom = new WeakMap();

/** Like `put`, but only if `source` has changed, so that focus, selection and open details survive. */
export function putIfChanged(element, source, make) {
  const key = JSON.stringify(source);
  if (drawnFrom.get(element) !== key) put(element, make());
  drawnFrom.set(element, key);
}

export const setText = (element, text) => putIfChanged(element, text, () => text);

/** Fills a select. Each choice is a name, or `[value, label]`. */
export function setOptions(select, choices, value = select.value) {
  const option = (value, label = value) => h("option", { value }, label);
  putIfChanged(select, choices, () => choices.map((choice) => option(...[choice].flat())));
  select.value = value;
  if (select.selectedIndex < 0) select.selectedIndex = 0;
}

export function setRange(range, value, max) {
  Object.assign(range, { max, value });
  range.style.setProperty("--filled", `${max ? (100 * value) / max : 0}%`);
}

export function setPaused(button, paused) {
  const label = paused ? "Resume" : "Pause";
  if (button.ariaLabel === label) return;
  button.title = button.title.replace(button.ariaLabel, label);
  button.ariaLabel = label;
  button.querySelector("use").setAttribute("href", `/static/icons.svg#${paused ? "play" : "pause"}`);
}

export function setPhase(pill, text, tone) {
  setText(pill, text);
  pill.className = `pill phase ${tone}`;
}

/** Hides a field with its label. A hidden one is neither checked nor sent. */
export function showField(field, shown) {
  field.closest("label").hidden = field.disabled = !shown;
}

export function markCurrent(element, on) {
  element.ariaCurrent = on ? "true" : null;
}

/** A form's enabled fields by name, with numbers as numbers, and without the empty ones. */
export function valuesOf(form) {
  const filled = [...new FormData(form)].filter(([, value]) => value.trim() !== "");
  const typed = (name, value) => (form.elements[name].type === "number" ? Number(value) : value.trim());
  return Object.fromEntries(filled.map(([name, value]) => [name, typed(name, value)]));
}

export function onSubmit(form, handle) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    // A browser takes blanks for a filled field.
    for (const field of form.querySelectorAll("input:required")) field.value = field.value.trim();
    if (!form.reportValidity()) return;
    showError("");
    form.ariaBusy = "true";
    try {
      await handle(valuesOf(form), event.submitter);
    } finally {
      form.ariaBusy = null;
    }
  });
}

function showToast(message, tone) {
  Object.assign($("toast"), { textContent: message, className: tone }).togglePopover(Boolean(message));
}

/** Shows a problem in the open dialog, or else at the foot of the page. */
export function showError(message) {
  const inDialog = document.querySelector("dialog[open] .problem");
  if (!inDialog) return showToast(message, "error");
  inDialog.textContent = message;
  if (message) inDialog.scrollIntoView({ block: "nearest" });
}

/** Says at the foot of the page what has just been done. */
export function showNotice(message) {
  showToast(message, "done");
  setTimeout(() => $("toast").textContent === message && showToast("", "done"), NOTICE_MS);
}

export const section = (title, ...children) => h("section", {}, h("h3", { class: "eyebrow" }, title), children);
export const folded = (title, content) => h("details", {}, h("summary", {}, title), content);
export const pill = (text, tone) => h("span", { class: `pill ${tone}` }, text);
export const quote = (text, kind = "") => h("pre", { class: `quote ${kind}` }, text);
