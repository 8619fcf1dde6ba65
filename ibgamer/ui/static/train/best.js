// A picture of the best policy so far.

import { LOST, post, taskPoller } from "../api.js";
import { $, setText } from "../dom.js";
import { ENDINGS, dotted, number } from "../format.js";
import { go } from "../library.js";
import { store } from "../storage.js";

let shown = null;

function showPicture(picture, words) {
  $("best-picture").hidden = !picture;
  if (picture) $("best-picture").src = `data:image/jpeg;base64,${picture}`;
  $("best-notice").hidden = !words;
  setText($("best-notice"), words);
}

const timeLapse = taskPoller(({ status, error, picture, score, game_ms, ended, seed }) => {
  const waiting = status === "running" ? "Playing it…" : "There is no picture.";
  showPicture(picture, error ?? (!picture && (LOST[status]?.[2] ?? waiting)));
  const when = `${ENDINGS[ended]?.[0] ?? "so far"} at ${Math.round(game_ms / 1000)} s`;
  setText($("best-result"), picture && dotted(`Score ${number(score)}`, when, `seed ${seed}`));
}, 100);

export async function showBest(game, version, role) {
  setText($("best-name"), version && `${role}: v${version}`);
  $("best-watch").disabled = !version;
  if (game && game.id === shown?.game && version === shown.version && game.needs_network === shown.isRemote) return;
  const mine = (shown = { game: game?.id, version, isRemote: game?.needs_network });
  timeLapse.drop();
  setText($("best-result"), "");
  if (!version) return showPicture(null, game && "The first policy appears here.");
  // Opening a page must not visit a site that the user has not asked to play.
  if (game.needs_network) return showPicture(null, "It appears here once the game has been downloaded.");
  showPicture(null, "Playing it…");
  const task = await post("train/time-lapse", { game: game.id, version });
  if (shown === mine) timeLapse.follow(task);
}

$("best-watch").addEventListener("click", () => {
  store("version to watch", shown.version);
  go("play", shown.game);
});
