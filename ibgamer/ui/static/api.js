// Calls to the server. A failure is thrown with the server's own words, and main.js shows what nobody catches.

const RETRY_MS = 1000;

export class Unreachable extends Error {}

async function call(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Unreachable("The server does not answer. Is ibgamer ui still running?");
  });
  if (response.ok) return response.json();
  const { error } = await response.json().catch(() => ({ error: "The server failed. Its terminal has the details." }));
  throw new Error(error);
}

export const address = (path, query = {}) => `/api/${path}?${new URLSearchParams(query)}`;
export const get = (path, query) => call(address(path, query), { cache: "no-store" });

export function post(path, body) {
  return call(address(path), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const isRunning = (task) => task?.status === "running" || task?.status === "stopping";
export const stop = (task) => isRunning(task) && post("task/stop", { task: task.id });

/** A hidden tab asks for nothing, since a browser has few connections for all its tabs. */
export async function visible() {
  while (document.hidden) await sleep(200);
}

/** The game's newest task of a kind. Tasks live in the server, so this is how a reloaded page finds them again. */
export async function latest(kind, game = null) {
  return (await get("status")).tasks.findLast((task) => task.kind === kind && task.game === game);
}

/** Has `poller` follow a task of this kind and game that starts elsewhere, such as in another tab. */
export function onNewTask(kind, game, poller, signal) {
  const follow = ({ detail: tasks }) => {
    const task = tasks.findLast((each) => each.kind === kind && each.game === game);
    if (task?.status === "running" && !poller.isFollowing(task)) poller.follow(task);
  };
  addEventListener("tasks", follow, { signal });
}

/** How a task stands when the server no longer tells: a label, its colour's class, and what to say of it. */
export const LOST = {
  unreachable: ["No connection", "bad", "The server does not answer."],
  gone: ["Ended", "muted", "The server no longer has this run. It may have been restarted."],
};

/**
 * Shows one task at a time. It asks for the next view only when it has shown the last, so nothing queues up.
 * If it gets none, it shows the last again with one of the statuses of `LOST`.
 */
export function taskPoller(show, restMs = 0) {
  let following = null;
  return {
    drop: () => (following = null),
    isFollowing: (task) => following?.id === task.id,
    /** Gives the last view, or nothing if another task took its place. */
    async follow(task) {
      const mine = (following = { id: task.id });
      for (let last = null; following === mine;) {
        const after = last?.revision ?? -1;
        const view = await get("task", { task: task.id, after }).catch((error) => {
          if (!last && task.revision === undefined) throw error;
          return { ...(last ?? task), revision: -1, status: error instanceof Unreachable ? "unreachable" : "gone" };
        });
        if (following !== mine) return;
        if (view.revision !== after || view.status !== last?.status) await show(view);
        if (view.status === "unreachable") await sleep(RETRY_MS);
        else if (!isRunning(view)) return view;
        last = view;
        if (restMs) await sleep(restMs);
        await visible();
      }
    },
  };
}
