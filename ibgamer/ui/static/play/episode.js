// One episode on the screen: its picture, its boxes, how it stands, and its recent actions.

import { $, h, put, setText, setPhase, svg } from "../dom.js";
import { ENDINGS, counted, dotted, hueOf, number, seconds } from "../format.js";
import { drawGlow, drawScreen } from "./screen.js";

const GLOW_EVERY = 30;
const MAX_HISTORY_ROWS = 8;

export const playerName = ({ engine, version }) => (version && engine !== "random" ? `${engine} v${version}` : engine);

/** The phase, its tone, and what to say over the picture. */
function episodeStatus(view, frame) {
  if (view.status === "failed") return ["Failed", "bad", view.error];
  if (view.status !== "running") return ["Stopped", "muted", "Press Play to begin again."];
  if (!frame) return ["Loading", "warn", "Opening the game in a browser of its own."];
  if (!frame.ended) return view.paused ? ["Paused", "warn"] : ["Playing", "good"];
  const { score, game_seconds, decisions, digest } = frame.result;
  const result = dotted(`Score ${number(score)}`, seconds(game_seconds * 1000), counted(decisions, "decision"));
  return [...ENDINGS[frame.ended], `${result}\ndigest ${digest}`];
}

function actionHistory(element, actions) {
  const rows = actions.slice(0, MAX_HISTORY_ROWS).map((name, action) => {
    const marks = svg("path", {});
    const track = svg("svg", { preserveAspectRatio: "none", "data-hue": hueOf(action) }, marks);
    return { label: h("span", {}, name), track, marks };
  });
  put(
    element,
    rows.map(({ label, track }) => [label, track]),
  );
  return (recent) =>
    rows.forEach(({ label, track, marks }, action) => {
      track.setAttribute("viewBox", `0 0 ${recent.length} 1`);
      marks.setAttribute("d", recent.map((chosen, at) => (chosen === action ? `M${at} 0h.8v1h-.8z` : "")).join(""));
      label.classList.toggle("on", recent.at(-1) === action);
    });
}

export function episodeView(game, player, onChosen) {
  const element = $("episode").content.firstElementChild.cloneNode(true);
  const [phase, who, score, canvas, notice, history] = [
    ".phase",
    ".who",
    ".score b",
    ".picture",
    ".notice",
    ".action-history",
  ].map((selector) => element.querySelector(selector));
  const showHistory = actionHistory(history, game.actions);
  const tab = h("button", { click: onChosen }, playerName(player));
  let shown = null;
  let drawn = 0;
  let redraw = null;
  new ResizeObserver(() => redraw?.()).observe(canvas);
  element.addEventListener("click", onChosen);

  function showStatus(title, tone, words) {
    setPhase(phase, (episode.phase = title), tone);
    notice.hidden = !words;
    element.dataset.phase = title;
    setText(notice.firstElementChild, title);
    setText(notice.lastElementChild, words);
  }

  async function draw(source, boxes, isMoving) {
    const picture = Object.assign(new Image(), { src: source });
    // A hidden tab may never finish decoding, but it does finish loading.
    await new Promise((resolve) => (picture.onload = picture.onerror = resolve));
    if (!picture.width) return;
    if (!isMoving || drawn++ % GLOW_EVERY === 0) drawGlow(element.querySelector(".glow"), picture);
    (redraw = () => drawScreen(canvas, picture, game.viewport, boxes))();
  }

  const episode = {
    element,
    tab,
    phase: "",
    choose(on) {
      element.classList.toggle("chosen", on);
      tab.ariaPressed = on;
    },
    poster(source) {
      const untrained = !game.history.length && "This game has no policy yet. Train one, or watch random play.";
      const remote = game.needs_network && `The first play downloads ${game.url}`;
      showStatus(
        "Ready",
        "muted",
        [untrained, remote].filter(Boolean).join("\n") || "Click here, or press Play, to watch it decide.",
      );
      setText(who, playerName(player));
      if (source) draw(source, []);
    },
    async show(view, index) {
      const frame = view.frames?.[index];
      const key = frame && `${frame.index} ${frame.offset} ${view.boxed} ${frame.boxes.length}`;
      if (key && key !== shown)
        await draw(`data:image/jpeg;base64,${frame.picture}`, view.boxed ? frame.boxes : [], !view.paused);
      shown = key;
      showStatus(...episodeStatus(view, frame));
      const tick = `tick ${Math.round((player.tick_frames * 1000) / 60)} ms`;
      setText(who, dotted(playerName(player), `seed ${view.seed}`, tick, view.lag !== "0" && `lag ${view.lag} ms`));
      if (!frame) return;
      setText(score, number(frame.score));
      showHistory(frame.recent);
    },
  };
  return episode;
}
