// Runs before our own script in a page that the agent plays. It keeps the page to its origin, and lets the host
// rewrite the episode's spare actions, so that any keys and clicks take the same path as a policy's inputs.

(() => {
  // A link or form that would open another window stays in this one, where `navigate` sees it.
  function stayInWindow(event) {
    const element = event.composedPath().find((node) => node.matches?.("a[href], area[href], form"));
    if (element?.matches("form") !== (event.type === "submit")) return;
    element.target = "_self";
    event.submitter?.removeAttribute("formtarget");
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) event.preventDefault();
  }
  addEventListener("click", stayInWindow, true);
  addEventListener("submit", stayInWindow, true);
  if (window !== top) return;

  let config = null;
  let locked = null;
  let wanted = {};

  navigation.addEventListener("navigate", (event) => {
    const { url, sameDocument } = event.destination;
    if (sameDocument || !locked || event.downloadRequest !== null) return;
    if (URL.parse(url)?.origin !== location.origin) wanted.leave = url;
    else if (locked.follows) wanted.follow = url;
    else return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });

  window.__ibgamerAgent = {
    /** Called by page/entry.js. */
    configure(given) {
      config = given;
    },
    /** Blocks navigation to other origins. With `follows`, the host goes to the pages of this origin that the game asks for. */
    lockOrigin(follows) {
      locked = { follows };
      return location.origin;
    },
    /** Where the page has tried to go since the last call. */
    takeNavigations() {
      const taken = wanted;
      wanted = {};
      return taken;
    },
    replaceLastActions(actions) {
      config.actions.splice(-actions.length, actions.length, ...actions);
    },
    /** A game in a frame of another origin has actions of its own, which `replaceLastActions` does not reach. */
    reachesGame: () => !config.frame || Boolean(document.querySelector(config.frame).contentDocument),
  };
})();
