// What the host's rewriting of a page's scripts calls: see browser/rewriting.py.

import { native } from "../natives.js";
import { expect, held } from "./pending.js";

// A module that has all its files takes a few tasks to run. One that takes longer awaits something on game time.
const TOP_LEVEL_AWAIT_MS = 200;

/** A module that fetches all of `url`'s graph, and then fails to link, so that none of it runs. */
function fetcherOf(url) {
  const source = `import ${native.stringify(url)}; import { absent } from "data:text/javascript,";`;
  return `data:text/javascript,${encodeURIComponent(source)}`;
}

export function installRewrites(win) {
  const importWith = (load) => async (specifier, options) => {
    const caller = /https?:\/\/[^\s)]+(?=:\d+:\d+)/.exec(new Error().stack)?.[0] ?? win.location.href;
    const url = /^\.{0,2}\//.test(specifier) ? new URL(specifier, caller).href : String(specifier);
    const fetched = options ? load(specifier, options) : load(fetcherOf(url));
    await held(
      win,
      url,
      fetched.catch(() => {}),
    );
    const arrive = expect(url);
    const module = load(specifier, options);
    const timer = native.setTimeout(arrive, TOP_LEVEL_AWAIT_MS);
    return module.finally(() => (native.clearTimeout(timer), arrive()));
  };
  Object.defineProperty(win, "__ibgamerImport", { value: importWith });
  // Our input events have a value of their own. On any other object, this is only another name for `isTrusted`.
  Object.defineProperty(win.Object.prototype, "__ibgamerTrusted", {
    get() {
      return this.isTrusted;
    },
    set(value) {
      this.isTrusted = value;
    },
  });
}
