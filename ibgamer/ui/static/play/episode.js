// One episode on the screen: its picture, its boxes, how it stands, and its recent actions.

import { LOST } from "../api.js";
import { $, h, put, setText, setPhase, svg } from "../dom.js";
import { ENDINGS, counted, dotted, hueOf, number, seconds } from "../format.js";
import { boxAt, drawGlow, drawScreen } from "./screen.js";

const GLOW_EVERY = 30;
const MAX_HISTORY_ROWS = 8;

export const playerName = ({ engine, version }) => (version && engine !== "random" ? `${engine} v${version}` : engine);

const tickText = (lane) => `tick ${Math.round((lane.tick_frames * 1000) / 60)} ms`;

/** A name for each side, with the conditions in which it differs from the other. */
export function laneNames(lanes) {
  const differ = (key) => lanes.some((lane) => lane[key] !== lanes[0][key]);
  return lanes.map((lane) =>
    [playerName(lane), differ("lag") && `lag ${lane.lag} ms`, differ("tick_frames") && tickText(lane)]
      .filter(Boolean)
      .join(", "),
  );
}

/** The phase, its tone, and what to say over the picture. */
function episodeStatus(view, frame) {
  if (view.status === "failed") return ["Failed", "bad", view.error];
  if (LOST[view.status]) return LOST[view.status];
  if (view.status !== "running") return ["Stopped", "muted", `${view.reason ?? ""} Press Play to begin again.`.trim()];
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

export function episodeView(game, player, name, onChosen) {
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
  const tab = h("button", { click: onChosen }, name);
  let shown = null;
  let drawn = 0;
  let redraw = null;
  let drawnBoxes = [];
  new ResizeObserver(() => redraw?.()).observe(canvas);
  element.addEventListener("click", onChosen);
  canvas.addEventListener("pointermove", (event) => {
    canvas.title = boxAt(canvas, game.viewport, drawnBoxes, event)?.slice(4).join("\n") ?? "";
  });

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
    drawnBoxes = boxes;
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
    poster(source, remark) {
      const untrained = !game.history.length && "This game has no policy yet. Train one, or watch random play.";
      const remote = game.needs_network && `The first play downloads ${game.url}`;
      showStatus(
        "Ready",
        "muted",
        [remark, untrained, remote].filter(Boolean).join("\n") || "Click here, or press Play, to watch it decide.",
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
      const conditions = [player.lag !== "0" && `lag ${player.lag} ms`, tickText(player), `seed ${view.seed}`];
      setText(who, (who.title = dotted(playerName(player), ...conditions)));
      if (!frame) return;
      setText(score, number(frame.score));
      showHistory(frame.recent);
    },
  };
  return episode;
}
