// The form that starts a training. The server says which coders there are, and which can work for the game.

import { get } from "../api.js";
import { $, setOptions, setText, showField } from "../dom.js";
import { number } from "../format.js";
import { keptEdits } from "../storage.js";

const SERVICES = {
  anthropic: "Calls Anthropic with the server's ANTHROPIC_API_KEY.",
  openai: "Calls OpenAI, or the server at OPENAI_BASE_URL.",
  claude: "Runs the claude program under your own login.",
  codex: "Runs the codex program under your own login.",
  command: "Runs the program in your settings.",
};

const fields = $("coder").elements;
let game = null;
let asked = null;

const edits = keptEdits($("coder"), () => game?.id);

function showHint(text, tone) {
  setText($("coder-hint"), text);
  $("coder-hint").className = `break small ${tone}`;
}

function showCoders(coders) {
  const { coder: name, uses_llm, about, problem, minutes, iterations, max_tokens } = coders.choice;
  setOptions(fields.coder, coders.names, name);
  for (const field of [fields.model, fields.note]) showField(field, uses_llm);
  fields.model.placeholder = (name === coders.coder && coders.model) || "its default";
  fields.minutes.placeholder = minutes ?? "any";
  fields.iterations.placeholder = (uses_llm && iterations) || "any";
  const cost = uses_llm ? `It spends at most ${number(max_tokens)} tokens.` : "It needs no key.";
  showHint(problem ?? `${about ?? SERVICES[name] ?? ""} ${cost}`, problem ? "warn" : "faint");
}

/** Until the user chooses a coder, the server does. */
async function askAboutCoder() {
  const [{ coder }, parent] = [edits.values(), fields.parent.value];
  const mine = (asked = {});
  showHint(coder ? `Checking ${coder}…` : "Finding a coder that can work for this game…", "faint");
  const query = { game: game.id, ...(parent && { parent }) };
  // The settings may no longer offer the one that was chosen.
  const isOffered = coder && (await get("train/coders")).names.includes(coder);
  const coders = await get("train/coders", isOffered ? { ...query, coder } : query);
  if (asked !== mine) return;
  showCoders(coders);
  $("coder").inert = false;
}

export const coderForm = {
  clear() {
    game = asked = null;
    $("coder").reset();
    $("coder").inert = true;
    showHint("", "faint");
  },
  async show(described) {
    game = described;
    const others = game.history.toReversed().map((each) => [each.number, `v${each.number}`]);
    const usual = ["", game.active ? `active (v${game.active})` : "no policy"];
    setOptions(fields.parent, [usual, ...others, ...(game.active ? [["none", "no policy"]] : [])], "");
    edits.restore();
    await askAboutCoder();
  },
};

for (const field of [fields.coder, fields.parent]) field.addEventListener("change", askAboutCoder);
