// Runs in every frame of a page that the agent plays. Its keys and clicks are real ones, so they could do what a
// policy's cannot: open windows, scroll on the browser's own clock, and use frames of other origins.

(() => {
  const SCROLLING = /^(Space|Arrow\w+|Page(Up|Down)|Home|End)$/;
  const INPUT = ["keydown", "keyup", "pointerdown", "pointerup", "mousedown", "mouseup", "click"];
  const wanted = { leave: null, follow: null };

  function stop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function isOurs(url) {
    return URL.parse(url)?.origin === top.location.origin;
  }

  function isForeign() {
    try {
      return !top.location.origin;
    } catch {
      return true;
    }
  }

  if (isForeign()) {
    for (const type of INPUT) addEventListener(type, stop, true);
    return;
  }

  function keepStill(event) {
    const usesTheKey = event.target.closest?.("input, textarea, select, button, summary, [contenteditable]");
    if (event.isTrusted && SCROLLING.test(event.code) && !usesTheKey) event.preventDefault();
  }
  // It must come after the page's own listeners, since Phaser passes over a key whose default is prevented.
  function listenLast() {
    removeEventListener("keydown", keepStill);
    addEventListener("keydown", keepStill);
  }
  addEventListener("keydown", listenLast, true);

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

  function onNavigate(event) {
    const { url, sameDocument } = event.destination;
    if (sameDocument || !top.__ibgamerFence?.up || (window !== top && !event.userInitiated)) return;
    if (!isOurs(url)) top.__ibgamerFence.wanted.leave = url;
    else if (window === top && top.__ibgamerFence.follows && event.downloadRequest === null) wanted.follow = url;
    else return;
    stop(event);
  }
  navigation.addEventListener("navigate", onNavigate);

  if (window !== top) return;
  window.__ibgamerFence = {
    wanted,
    /** With `follows`, the host goes to the pages of this origin that the game asks for. */
    raise(follows, frame) {
      Object.assign(this, { up: true, follows });
      if (frame) document.querySelector(frame).contentWindow.focus();
      return location.origin;
    },
    /** Where the page has tried to go since the last call. */
    take() {
      const taken = { ...wanted };
      wanted.leave = wanted.follow = null;
      return taken;
    },
  };
})();
