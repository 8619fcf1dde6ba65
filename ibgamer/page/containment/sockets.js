/**
 * Requests through sockets pass no gate, so most are never made. Such a socket stays connecting for good: one that
 * closed would be retried, and a dev server's client reloads the page when it gets through.
 *
 * With `mayReachLoopback`, WebSockets to servers on this machine are real, unless they are for hot reload or go to `uiPort`.
 */
// eslint-disable-next-line no-unused-vars
function quietSockets({ mayReachLoopback, uiPort }) {
  const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/;
  const HOT_RELOAD = /vite-|hmr|live-?reload|browser-sync|webpack|sockjs-node/i;
  // Where Parcel, webpack and the live servers listen, on the page's own port.
  const PLAIN_PATH = /^\/$|ws$/;

  const base = () => globalThis.document?.baseURI ?? location.href;

  function isReal(url, protocols) {
    const ownServer = url.port === new URL(base()).port;
    const reloads = HOT_RELOAD.test(`${url.pathname} ${protocols}`) || (ownServer && PLAIN_PATH.test(url.pathname));
    return mayReachLoopback && LOOPBACK.test(url.hostname) && !reloads && url.port !== String(uiPort);
  }

  for (const name of ["WebSocket", "EventSource"]) {
    const Real = globalThis[name];
    function Socket(address, ...rest) {
      const url = new URL(address, base());
      if (name === "WebSocket" && isReal(url, rest[0])) return Reflect.construct(Real, [url.href, ...rest], new.target);
      const { CONNECTING, OPEN, CLOSING, CLOSED } = Real;
      const state = { url: url.href, readyState: CONNECTING, bufferedAmount: 0, CONNECTING, OPEN, CLOSING, CLOSED };
      return Object.assign(new EventTarget(), state, { send() {}, close() {} });
    }
    for (const key of Object.keys(Real)) Socket[key] = Real[key];
    Socket.prototype = Real.prototype;
    Real.prototype.constructor = globalThis[name] = Socket;
  }

  // The rest fail as they do when nothing answers. By the time of a call, `setTimeout` runs on game time.
  const { Event, Promise } = globalThis;
  function failure() {
    const error = new DOMException("The connection failed.", "NetworkError");
    const failed = new Promise((_, reject) => setTimeout(reject, 0, error));
    failed.catch(() => {});
    return failed;
  }
  globalThis.WebSocketStream = class WebSocketStream {
    constructor(url) {
      this.url = String(url);
      this.opened = this.closed = failure();
    }
    close() {}
  };
  globalThis.WebTransport = class WebTransport {
    constructor() {
      const start = () => this.ready;
      this.ready = this.closed = failure();
      this.createBidirectionalStream = this.createUnidirectionalStream = start;
      this.incomingBidirectionalStreams = this.incomingUnidirectionalStreams = new ReadableStream({ start });
      this.datagrams = { readable: new ReadableStream({ start }), writable: new WritableStream({ start }) };
    }
    close() {}
  };
  if (!globalThis.document) return;
  // A shared worker belongs to no tab, so its requests would miss the gate too.
  globalThis.SharedWorker = class SharedWorker extends EventTarget {
    port = new MessageChannel().port1;
    onerror = null;
    constructor() {
      super();
      this.addEventListener("error", (event) => this.onerror?.(event));
      setTimeout(() => this.dispatchEvent(new Event("error")));
    }
  };
}
