// The form that starts a training. The server says which coders there are, and which can work for the game.

import { get } from "../api.js";
import { $, setOptions, setText } from "../dom.js";
import { dotted, number } from "../format.js";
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
let coders = null;

const edits = keptEdits($("coder"), () => game?.id);

function adjustFields() {
  if (!coders) return;
  const name = fields.coder.value;
  const { uses_llm, about, problem, minutes, iterations, max_tokens } = coders.details[name];
  fields.model.disabled = fields.note.disabled = !uses_llm;
  fields.model.placeholder = uses_llm ? (name === coders.coder && coders.model) || "its default" : "";
  fields.note.placeholder = uses_llm ? "Such as a style of play, or what goes wrong" : "";
  fields.minutes.placeholder = minutes ?? "any";
  fields.iterations.placeholder = (uses_llm && iterations) || "any";
  const cost = uses_llm ? `It spends at most ${number(max_tokens)} tokens.` : "It needs no key.";
  setText($("coder-hint"), problem ?? `${about ?? SERVICES[name] ?? ""} ${cost}`);
  $("coder-hint").className = `break small ${problem ? "warn" : "faint"}`;
}

async function offerCoders() {
  const [asked, parent] = [game, fields.parent.value];
  const offered = await get("train/coders", { game: game.id, ...(parent && { parent }) });
  if (asked !== game || parent !== fields.parent.value) return;
  coders = offered;
  const choices = coders.names.map((name) => [name, dotted(name, coders.details[name].problem && "not ready")]);
  setOptions(fields.coder, choices, coders.suggest);
  edits.restore();
  adjustFields();
  $("coder").inert = false;
}

export const coderForm = {
  clear() {
    game = coders = null;
    $("coder").reset();
    $("coder").inert = true;
    setText($("coder-hint"), "Finding which coders can work for this game…");
  },
  async show(described) {
    game = described;
    const others = game.history.toReversed().map((each) => [each.number, `v${each.number}`]);
    setOptions(fields.parent, [["", game.active ? `active (v${game.active})` : "none yet"], ...others], "");
    edits.restore();
    await offerCoders();
  },
};

fields.coder.addEventListener("change", adjustFields);
fields.parent.addEventListener("change", offerCoders);
