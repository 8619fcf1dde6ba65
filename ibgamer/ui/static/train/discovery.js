// What a coder that learns by playing has found: its picture, its facts, and its progress on tuning seeds.

import { get } from "../api.js";
import { $, h, put } from "../dom.js";
import { drawTuningCurve } from "./curve.js";

let shown = null;

function show(discovery) {
  $("discovery").hidden = !discovery;
  if (!discovery) return;
  const { picture, facts, curve } = discovery;
  $("discovery-picture").hidden = !picture;
  if (picture) $("discovery-picture").src = picture;
  put(
    $("facts"),
    facts.map((fact) => h("li", {}, fact)),
  );
  drawTuningCurve($("tuning-curve"), curve);
}

/** `run` is a stored run's id. It is read again when `revision` changes, and has found nothing while that is 0. */
export async function showDiscovery(game, run, revision) {
  const isSameRun = game === shown?.game && run === shown?.run;
  if (isSameRun && revision === shown?.revision) return;
  const mine = (shown = { game, run, revision });
  if (!isSameRun || !revision) show(null);
  if (!revision) return;
  const discovery = await get("train/discovery", { game, run });
  if (shown === mine) show(discovery);
}
