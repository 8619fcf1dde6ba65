// For the probe: what a page keeps within reach of its global names. Of getters, only `score` is called.

import { makeDigest } from "../episode/digest.js";
import { native } from "../natives.js";

const MAX_DEPTH = 5;
const MAX_OBJECTS = 2500;
const MAX_KEYS = 300;
const MAX_FOUND = 150;
const SCORE_OR_END =
  /score|points|distance|coins|kills|over|dead|died|crash|alive|lost|ended|playing|^(game_?)?(state|status|mode|phase)$/i;
const NAME = /^[A-Za-z_$][\w$]*$/;
const ENGINES = ["Phaser", "PIXI", "THREE", "cc", "p2", "jQuery", "$", "Modernizr"];
const { getOwnPropertyDescriptor, getOwnPropertyNames, keys } = Object;

/** A reader of the page's variables, made before its scripts run. `names` are those of its `let` and `const`. */
export function makeVariables(win) {
  const builtIn = new native.Set([...getOwnPropertyNames(win), ...ENGINES, "ibgamer"]);

  function own(object, key) {
    try {
      return key === "score" ? object.score : getOwnPropertyDescriptor(object, key)?.value;
    } catch {
      return undefined; // A getter may need a game that has begun.
    }
  }

  function lexical(name) {
    try {
      return win.eval(name);
    } catch {
      return undefined; // Its script stopped before it was given a value.
    }
  }

  function walk(names, visit) {
    const globals = getOwnPropertyNames(win).filter((name) => !builtIn.has(name) && !name.startsWith("__ibgamer"));
    const queue = [...names.map((name) => [[name], lexical(name)]), ...globals.map((name) => [[name], own(win, name)])];
    const seen = new native.Set([win]);
    for (const [path, value] of queue) {
      if (Object(value) !== value) visit(path, value);
      else if (!seen.has(value) && seen.size < MAX_OBJECTS && path.length < MAX_DEPTH) {
        seen.add(value);
        if (value instanceof win.Node || ArrayBuffer.isView(value) || /Window/.test(kindOf(value))) continue;
        const fields = keys(value).slice(0, MAX_KEYS);
        if ("score" in value && !fields.includes("score")) fields.push("score");
        for (const key of fields) queue.push([[...path, key], own(value, key)]);
      }
    }
  }

  function kindOf(value) {
    return Object.getPrototypeOf(value) === null ? "" : Object.prototype.toString.call(value);
  }

  return {
    /** The paths whose names suggest a score or an end. */
    find(names) {
      const paths = [];
      walk(names, (path) => SCORE_OR_END.test(path.at(-1)) && path.every((key) => NAME.test(key)) && paths.push(path));
      return paths.slice(0, MAX_FOUND);
    },
    valueAt([root, ...rest]) {
      const value = rest.reduce(
        (object, key) => (Object(object) === object ? own(object, key) : undefined),
        lexical(root),
      );
      return Object(value) === value || typeof value === "bigint" || value?.length > 40 ? undefined : value;
    },
    checksum(names) {
      const digest = makeDigest();
      walk(names, (path, value) => digest.addText(`${path.join(".")}=${String(value).slice(0, 200)}`));
      return digest.value();
    },
  };
}
