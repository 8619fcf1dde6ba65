// Each case gives a value that is the same on Chromium's own clock as on ours.

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const frame = () => new Promise(requestAnimationFrame);
const once = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
const add = (tag, fields) => document.body.appendChild(Object.assign(document.createElement(tag), fields));
const otherOrigin = location.origin.replace("127.0.0.1", "localhost");
/** Whether `ms` passed, on a real clock that may be late but is never early. */
const about = (took, ms) => took > ms - 40 && took < ms + (window.__ibgamer ? 40 : 3000);
async function took(ms, work) {
  const began = performance.now();
  await work();
  return about(performance.now() - began, ms);
}
async function moves(read) {
  await frame();
  const first = read();
  await sleep(300);
  await frame();
  return about(read() - first, 310);
}
async function reply(target, source = target) {
  source.postMessage("now?", ...(source === target ? [] : ["*"]));
  const { data } = await once(target, "message");
  window.seen.push(data);
  return [Math.abs(data.date - Date.now()) < 1000, about(data.waited, 200)];
}
async function framed(fields) {
  const element = add("iframe", fields);
  await once(element, "load");
  return reply(window, element.contentWindow);
}
function canvas(shown) {
  const element = shown ? add("canvas") : document.createElement("canvas");
  return element.getContext("2d");
}
const red = (context) => context.getImageData(0, 0, 1, 1).data[0];
async function painted() {
  await frame();
  const context = canvas(true);
  context.fillStyle = "#f00";
  context.fillRect(0, 0, 9, 9);
  return context;
}

window.cases = {
  async frames() {
    const stamp = await frame();
    return [
      Math.abs(stamp - performance.now()) < 1000,
      await took(200, async () => {
        for (let n = 0; n < 12; n++) await frame();
      }),
    ];
  },
  async timers() {
    const order = (window.order = []);
    setTimeout(() => {
      throw new Error("stops nothing");
    });
    setTimeout(() => (order.push("first"), Promise.resolve().then(() => order.push("job"))));
    setTimeout("order.push('string')");
    await sleep(20);
    const nested = await took(180, async () => {
      for (let n = 0; n < 50; n++) await sleep(0);
    });
    const ticks = () =>
      new Promise((resolve) => {
        let n = 0;
        setInterval(() => ++n === 100 && resolve(), 1000 / 60);
      });
    return [order, nested, await took(1600, ticks)];
  },
  dates: () =>
    Promise.all(
      [
        Date.now,
        () => +new Date(),
        () => Temporal.Now.instant().epochMilliseconds,
        () => new Event("x").timeStamp,
        () => document.timeline.currentTime,
        () => performance.mark("x").startTime,
      ].map(moves),
    ),
  calendar: () => [
    new Intl.DateTimeFormat("en", { year: "numeric" }).format() === String(new Date().getFullYear()),
    Temporal.Now.plainDateISO().year === new Date().getFullYear(),
  ],
  async scheduling() {
    const order = [];
    await Promise.all(
      ["background", "user-blocking"].map((priority) => scheduler.postTask(() => order.push(priority), { priority })),
    );
    await new Promise(requestIdleCallback);
    for (const end = Date.now() + 5; Date.now() < end;);
    return [
      order,
      await took(200, () => once(AbortSignal.timeout(200), "abort")),
      await took(200, () => scheduler.postTask(() => {}, { delay: 200 })),
    ];
  },
  async animations() {
    add("style", { textContent: "@keyframes slide { to { left: 100px } }" });
    const box = add("div", { style: "position: absolute; left: 0; animation: slide 200ms forwards" });
    return [
      await took(200, () => once(box, "animationend")),
      box.offsetLeft,
      await took(200, () => box.animate({ top: "9px" }, 200).finished),
    ];
  },
  async finish_event() {
    let finishes = 0;
    document.body.animate({ opacity: 0 }, 50).onfinish = () => finishes++;
    for (let n = 0; n < 20; n++) await Promise.all([frame(), fetch("late.js")]);
    return finishes;
  },
  async web_audio() {
    const context = new AudioContext();
    const buffer = await context.decodeAudioData(await (await fetch("beep.wav")).arrayBuffer());
    await context.resume();
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start();
    await once(source, "ended");
    return [buffer.duration.toFixed(1), context.currentTime > 0.25, context.state];
  },
  async media() {
    const [sound, absent] = [new Audio("beep.wav"), new Audio("absent.wav")];
    await Promise.all([once(sound, "canplaythrough"), once(absent, "error")]);
    sound.play();
    return [await took(300, () => once(sound, "ended")), sound.currentTime.toFixed(1), sound.paused];
  },
  worker: () => reply(new Worker("answer.js")),
  module_worker: () => reply(new Worker("answer.js", { type: "module" })),
  blob_worker: () =>
    reply(new Worker(URL.createObjectURL(new Blob([`importScripts("${location.origin}/answer.js")`])))),
  absent_worker: async () => (await once(new Worker("absent.js"), "error")).type,
  iframe: () => framed({ src: "answer.html" }),
  srcdoc: () => framed({ srcdoc: "<script src=answer.js></script>" }),
  cross_origin_iframe: () => framed({ src: `${otherOrigin}/answer.html` }),
  sandboxed_iframe: () => framed({ src: "answer.html", sandbox: "allow-scripts" }),
  async frame_that_leaves() {
    const element = add("iframe");
    let ticks = 0;
    element.contentWindow.setInterval(() => ticks++, 10);
    element.contentWindow.postMessage("lost", "*");
    element.src = `${otherOrigin}/answer.html`;
    await once(element, "load");
    const before = ticks;
    const answer = await reply(window, element.contentWindow);
    element.remove();
    await sleep(50);
    return [...answer, ticks - before];
  },
  async written_frame() {
    const inner = add("iframe").contentDocument;
    inner.write("<script>setTimeout(() => parent.postMessage('written', '*'), 200)</script>");
    inner.close();
    return took(200, () => once(window, "message"));
  },
  async messages() {
    const { port1, port2 } = new MessageChannel();
    port2.postMessage("early");
    port1.start();
    const heard = [(await once(port1, "message")).data];
    port2.postMessage("late");
    heard.push((await once(port1, "message")).data);
    postMessage("self", "*");
    const { data, source } = await once(window, "message");
    return [...heard, data, source === window];
  },
  async scripts() {
    await once(add("script", { src: "late.js" }), "load");
    const { value } = await import("./module.js");
    return [window.late, value];
  },
  async downloads() {
    const request = new XMLHttpRequest();
    let loads = 0;
    request.addEventListener("load", () => loads++);
    request.open("GET", "dot.svg");
    request.send();
    request.open("GET", "late.js");
    request.send();
    await once(request, "load");
    const { value } = await (await fetch("late.js")).body.getReader().read();
    const reader = new FileReader();
    reader.readAsText(new Blob(["read"]));
    await once(reader, "load");
    return [value.length === request.responseText.length, reader.result, loads];
  },
  async images() {
    const image = add("div", { innerHTML: "<img src=dot.svg>" }).firstChild;
    await once(image, "load");
    return [image.naturalWidth, (await createImageBitmap(image)).width];
  },
  async webassembly() {
    const { instance } = await WebAssembly.instantiateStreaming(fetch("empty.wasm"));
    return Object.keys(instance.exports);
  },
  async fonts() {
    const failed = await new FontFace("Absent", "url(absent.woff)").load().catch((error) => error.name);
    return [failed, (await document.fonts.ready).status];
  },
  async sizes() {
    const box = add("div", { style: "width: 70px; height: 9px; padding: 2px" });
    return (await new Promise((resolve) => new ResizeObserver(resolve).observe(box)))[0].contentRect.width;
  },
  chance() {
    window.seen.push(Math.random(), crypto.randomUUID(), [...crypto.getRandomValues(new Uint8Array(4))], Date.now());
    return Math.random() !== Math.random();
  },
  async leftovers() {
    const opening = indexedDB.open("saves");
    opening.onupgradeneeded = () => opening.result.createObjectStore("saves");
    await once(opening, "success");
    const store = opening.result.transaction("saves", "readwrite").objectStore("saves");
    const found = [
      (await once(store.count(), "success")).target.result,
      localStorage.length,
      sessionStorage.length,
      document.cookie,
      window.name,
      await caches.has("saves"),
    ];
    opening.result.transaction("saves", "readwrite").objectStore("saves").put(1, "best");
    await caches.open("saves");
    localStorage.best = sessionStorage.best = window.name = "1";
    document.cookie = `best=1; expires=${new Date(Date.now() + 86400000).toUTCString()}`;
    return [...found, document.cookie];
  },
  async inline_image() {
    const image = (window.kept = new Image());
    image.src = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";
    const atOnce = image.width;
    await once(image, "load");
    return [atOnce, image.width];
  },
  async patched_built_ins() {
    const image = new Image();
    const loaded = once(image, "load");
    window.Event = window.Map = window.KeyboardEvent = window.URL = function () {};
    Array.prototype.toJSON = () => "patched";
    image.src = "dot.svg";
    return (await loaded).type;
  },
  own_canvas: async () => red(await painted()),
  async copied_canvas() {
    const copy = canvas(false);
    copy.drawImage((await painted()).canvas, 0, 0);
    return red(copy);
  },
  async pattern() {
    const copy = canvas(false);
    copy.fillStyle = copy.createPattern((await painted()).canvas, "repeat");
    copy.fillRect(0, 0, 9, 9);
    return red(copy);
  },
  async undrawable() {
    const context = await painted();
    return (async () => context.drawImage(add("canvas", { width: 0 }), 0, 0))().catch((error) => error.name);
  },
};
