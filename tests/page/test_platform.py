"""What a page finds around it: the machine, refused APIs, threads and sound that it computes."""

import pytest
from support.games import write_game
from support.sites import last_raw, serving

from ibgamer.runtime import Job, make_plan

# `note` keeps what a case came to, and the frame at which it did.
NOTE = """<script>const seen = {};
const note = (name, work) =>
  (async () => work())().catch((error) => error.name)
    .then((value) => (seen[name] = [value ?? null, Math.round(performance.now() * 0.06)]));
const event = (target, type) => new Promise((resolve) => (target[`on${type}`] = resolve));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const blob = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
const inWorker = async (source) =>
  (await event(new Worker(blob(`(async () => postMessage(${source}))()`)), "message")).data;
</script>"""

MACHINE = """[/^Mozilla.*X11; Linux x86_64.* Chrome.\\d+.0.0.0 /.test(navigator.userAgent), navigator.platform,
  navigator.userAgentData.brands.map((each) => each.brand), navigator.userAgentData.mobile,
  navigator.hardwareConcurrency, navigator.deviceMemory, navigator.onLine, navigator.connection.rtt,
  crossOriginIsolated, new SharedArrayBuffer(8).byteLength]"""
DESKTOP = [True, "Linux x86_64", ["Chromium", "Not:A-Brand"], False, 4, 8, True, 50, True, 8]


def game_of(cases, html="", files=None, **keys):
    notes = "".join(f"note({name!r}, async () => {source});\n" for name, (source, _) in cases.items())
    return write_game("cases", f"{NOTE}{html}<script>{notes}</script>", files, perception={"read": "seen"}, **keys)


def assert_cases(pool, cases, html="", files=None):
    """Each case is `name: (source, value)`. It must give that value, and on the same frame in two episodes."""
    game = game_of(cases, html, files)
    first, second = last_raw(pool, game), last_raw(pool, game)
    assert {name: value for name, (value, _) in first.items()} == {name: value for name, (_, value) in cases.items()}
    assert first == second


def test_the_machine_is_a_desktop_with_a_mouse_in_windows_frames_and_workers(pool):
    queries = "(hover: hover) and (pointer: fine) and (any-pointer: fine) and (prefers-color-scheme: light)"
    cases = {
        "window": (MACHINE, DESKTOP),
        "frame": (f"frames[0].eval({MACHINE!r})", DESKTOP),
        "worker": (f"inWorker({MACHINE!r})", DESKTOP),
        "mouse": (f"[matchMedia('{queries}').matches, matchMedia('(any-pointer: coarse)').matches]", [True, False]),
        "no touch": ("[navigator.maxTouchPoints, 'ontouchstart' in window]", [0, False]),
        "not a robot": ("[navigator.webdriver, typeof chrome]", [False, "object"]),
    }
    assert_cases(pool, cases, "<iframe></iframe>")


def test_a_refused_api_exists_fails_on_a_fixed_frame_and_reaches_no_server(pool):
    with serving() as server:
        socket = server.url.replace("http", "ws")
        stream = f"new WebSocketStream('{socket}/stream').opened"
        cases = {
            "service worker": ("navigator.serviceWorker.register('w.js')", "SecurityError"),
            "registrations": ("navigator.serviceWorker.getRegistrations()", []),
            "never ready": ("Promise.race([navigator.serviceWorker.ready, sleep(200)])", None),
            "in a frame": ("frames[0].navigator.serviceWorker.register('w.js')", "SecurityError"),
            "shared worker": ("(await event(new SharedWorker('w.js'), 'error')).type", "error"),
            "transport": (f"new WebTransport('{server.url.replace('http', 'https')}').ready", "NetworkError"),
            "socket stream": (stream, "NetworkError"),
            "in a worker": (f'inWorker("await {stream}.catch((error) => error.name)")', "NetworkError"),
            "hot reload in a worker": (f"inWorker(\"new WebSocket('{socket}/hmr') instanceof WebSocket\")", False),
            "popup": (f"open('{server.url}/popup')", None),
            "notifications": ("[Notification.permission, await Notification.requestPermission()]", ["denied"] * 2),
            "notification": ("(await event(new Notification('hi'), 'error')).type", "error"),
            "permission": ("(await navigator.permissions.query({name: 'camera'})).state", "denied"),
            "gamepads": ("navigator.getGamepads()", [None] * 4),
            "clipboard": ("navigator.clipboard.writeText('best')", "NotAllowedError"),
            "wake lock": ("navigator.wakeLock.request('screen')", "NotAllowedError"),
            "orientation": ("screen.orientation.lock('landscape')", "NotSupportedError"),
            "microphone": ("navigator.mediaDevices.getUserMedia({audio: true})", "NotAllowedError"),
            "place": ("(await new Promise((no) => navigator.geolocation.getCurrentPosition(() => {}, no))).code", 1),
            "share": ("navigator.share({text: 'best'})", "NotAllowedError"),
            "bluetooth": ("navigator.bluetooth.requestDevice()", "NotFoundError"),
            "headset": ("navigator.xr.isSessionSupported('immersive-vr')", False),
            "battery": ("(await navigator.getBattery()).level", 1),
            "file": ("showOpenFilePicker()", "AbortError"),
            "speech": (
                """{ const words = new SpeechSynthesisUtterance('go'); speechSynthesis.speak(words);
                return (await event(words, 'error')).error }""",
                "synthesis-unavailable",
            ),
            "listening": (
                "{ const ear = new webkitSpeechRecognition(); ear.start(); return (await event(ear, 'error')).error }",
                "not-allowed",
            ),
        }
        assert_cases(pool, cases, "<iframe></iframe>", {"w.js": f"fetch('{server.url}/escaped')"})
        assert server.heard == []


def test_ports_that_are_handed_to_workers_keep_to_game_time(pool):
    relay = """onmessage = ({ports: [from, to]}) => (from.onmessage = ({data}) => to.postMessage(data + 1))"""
    source = """{ const channels = [0, 1, 2].map(() => new MessageChannel()), heard = [];
      for (const at of [0, 1]) new Worker('relay.js').postMessage(null, [channels[at].port2, channels[at + 1].port1]);
      channels[2].port2.addEventListener('message', ({data}) => heard.push([data, Math.round(performance.now())]));
      channels[2].port2.start();
      for (const round of [0, 1, 2]) {
        await sleep(95);
        for (let count = 0; count < 300; count++) channels[0].port1.postMessage(round);
      }
      await sleep(100);
      return [heard.length, ...new Set(heard.map(String))] }"""
    assert_cases(pool, {"relay": (source, [900, "2,100", "3,200", "4,300"])}, files={"relay.js": relay})


def test_a_worker_s_import_takes_no_game_time(pool):
    files = {"loader.js": "onmessage = () => import('./late.js')", "late.js": "postMessage(performance.now() < 40)"}
    source = """{ const worker = new Worker('loader.js');
      worker.postMessage(0);
      return (await event(worker, 'message')).data }"""
    assert_cases(pool, {"import": (source, True)}, files=files)


WORKLET = """import { STEP } from "./step.js";
globalThis.leaked = true;
registerProcessor("count", class extends AudioWorkletProcessor {
  static parameterDescriptors = [{ name: "level", defaultValue: 0.5 }];
  blocks = 0;
  constructor({ processorOptions }) {
    super();
    this.last = processorOptions.last;
    this.port.onmessage = ({ data }) => this.port.postMessage([data instanceof Float32Array, this.blocks]);
  }
  process([input], [output], { level }) {
    if ((this.blocks += STEP) < this.last) return true;
    this.port.postMessage([currentFrame, sampleRate, input.length, output.length, output[0].length, level[0]]);
  }
});
registerProcessor("broken", class extends AudioWorkletProcessor { process() { throw new Error("no"); } });"""
SOUND = """<script>
async function workletNode(name, options) {
  const context = new AudioContext();
  await context.audioWorklet.addModule("worklet.js");
  return new (class extends AudioWorkletNode {})(context, name, options);
}
async function blocksAround(change) {
  const context = new AudioContext(), node = context.createScriptProcessor(1024, 0, 2);
  let blocks = 0;
  node.onaudioprocess = ({ outputBuffer }) => (blocks += outputBuffer.getChannelData(1).length / 1024);
  await sleep(100);
  node.connect(context.destination);
  await sleep(305);
  const before = blocks;
  change(node, context);
  await sleep(300);
  return [before, blocks];
}
</script>"""


def test_script_processors_and_worklets_run_on_game_time(pool):
    cases = {
        "rate": ("[new AudioContext().sampleRate, new AudioContext({sampleRate: 8000}).sampleRate]", [44100, 8000]),
        # A block is 23.2 ms. The 5th to the 17th end between 100 and 400 ms, and the 30th by 700.
        "playing": ("blocksAround(() => {})", [13, 26]),
        "disconnected": ("blocksAround((node) => node.disconnect())", [13, 13]),
        "suspended": ("blocksAround((_, context) => context.suspend())", [13, 13]),
        "closed": ("blocksAround((_, context) => context.close())", [13, 13]),
        "worklet": (
            """{ const node = await workletNode('count', {processorOptions: {last: 100}, outputChannelCount: [2]});
            node.connect(node.context.destination);
            node.parameters.get('level').value = 0.25;
            const {data} = await event(node.port, 'message');
            const at = Math.round(node.context.currentTime * 10);
            await sleep(100);
            node.port.postMessage(new Float32Array(1));
            return [data, at, (await event(node.port, 'message')).data, node instanceof AudioWorkletNode] }""",
            [[99 * 128, 44100, 0, 2, 128, 0.25], 3, [True, 100], True],
        ),
        "fed": (
            """{ const node = await workletNode('count', {processorOptions: {last: 1}, numberOfInputs: 2});
            new OscillatorNode(node.context).connect(node, 0, 1);
            return (await event(node.port, 'message')).data[2] }""",
            2,
        ),
        "apart": (
            "(await sleep(50), [typeof leaked, typeof registerProcessor, frames.length])",
            [*["undefined"] * 2, 0],
        ),
        "throws": ("(await event(await workletNode('broken'), 'processorerror')).type", "processorerror"),
        "unknown name": ("workletNode('other')", "InvalidStateError"),
        "absent module": ("new AudioContext().audioWorklet.addModule('absent.js')", "AbortError"),
        "blob module": ("new AudioContext().audioWorklet.addModule(blob('sampleRate'))", None),
    }
    assert_cases(pool, cases, SOUND, {"worklet.js": WORKLET, "step.js": "export const STEP = 1;"})


# A module whose `f` waits for good at address 0 of the shared memory that it imports, as an idle pthread does.
WAITING_WASM = bytes.fromhex(
    "0061736d01000000 010401600000 020901016d016d02030101 03020100 07050101660000 0a0f010d0041004100427ffe0102001a0b"
)
THREADS = {
    "atomics": "Atomics.wait(cells, 0, 0)",
    "wasm": f"new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from({list(WAITING_WASM)})), {{m: {{m}}}})"
    ".exports.f()",
    "sleeping": "for (const end = performance.now() + 50; performance.now() < end; ) Atomics.wait(cells, 1, 0, 10)",
}


@pytest.mark.parametrize("wait", THREADS)
def test_a_game_goes_on_while_its_thread_is_blocked(pool, wait):
    thread = f"""onmessage = ({{data: {{m}}}}) => {{
      const cells = new Int32Array(m.buffer);
      {THREADS[wait]};
      postMessage("woke");
      Atomics.wait(cells, 1, 0);
    }}"""
    source = """{ const m = new WebAssembly.Memory({initial: 1, maximum: 1, shared: true});
      const cells = new Int32Array(m.buffer), worker = new Worker('thread.js');
      worker.postMessage({m});
      setTimeout(() => (Atomics.store(cells, 0, 1), Atomics.notify(cells, 0)), 200);
      return (await event(worker, 'message')).data }"""
    game = game_of({"thread": (source, None)}, files={"thread.js": thread}, start=[{"until": "seen.thread"}])
    assert last_raw(pool, game)["thread"][0] == "woke"


def test_check_names_threads_as_the_likely_source_of_a_difference(cli):
    page = """<script>const cells = new Int32Array(new SharedArrayBuffer(4));
      new Worker("count.js").postMessage(cells);</script>"""
    files = {"count.js": "onmessage = ({data}) => { for (;;) Atomics.add(data, 0, 1); }"}
    write_game("racing", page, files, perception={"read": "cells[0]"}, seconds=0.2)
    ran = cli("check", "racing", "--workers", 1, "--json")
    assert (ran.status, ran.json["likely_source"]["kind"]) == (1, "threads")


def test_check_warns_of_threads_even_where_two_runs_agree(cli):
    page = """<script>new Worker("idle.js").postMessage(new SharedArrayBuffer(4));</script>"""
    write_game("sharing", page, {"idle.js": "onmessage = () => {}"}, seconds=0.2)
    ran = cli("check", "sharing", "--workers", 1)
    assert (ran.status, "runs threads that share memory" in ran.out) == (0, True)


def test_a_transition_in_a_shadow_root_ends_once_and_on_game_time(pool):
    html = """<div id=host></div><script>
      const root = host.attachShadow({ mode: "closed" }), ends = [];
      root.innerHTML = "<p style='transition: opacity 0.4s'>Hello</p>";
      root.addEventListener("transitionend", () => ends.push(performance.now()));
      setTimeout(() => (root.firstChild.style.opacity = 0), 100);
    </script>"""
    game = write_game("shadow", html, score="ends.length === 1 ? ends[0] : 0")
    assert 490 < pool.episode(Job(make_plan(game, "random"), 1)).score < 540
