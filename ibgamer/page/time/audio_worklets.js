// Audio worklets on game time. A real one runs on the sound card's thread, so a context's modules are loaded into a
// hidden frame instead: it has globals of its own, shares our clock, and costs no round trip.

import { native, wrap, wrapAccessor } from "../natives.js";
import { processBlocks } from "./audio_blocks.js";
import { clock, schedule } from "./clock.js";
import { receiveIn } from "./messages.js";

const QUANTUM = 128;

const worklets = new native.WeakMap();
/** The nodes that are connected to each worklet node, for as long as it has a processor. */
const feeders = new native.Map();
const watched = new native.WeakMap();

function hiddenFrame({ document }) {
  const [host, frame] = ["div", "iframe"].map((name) => document.createElement(name));
  host.style.setProperty("display", "none", "important");
  // A frame in a shadow tree is not among the page's `frames`.
  host.attachShadow({ mode: "closed" }).append(frame);
  document.documentElement.append(host);
  return frame.contentWindow;
}

/** A context's AudioWorkletGlobalScope. `nextPort` is for the processor that is being constructed. */
function openWorklet(win, context) {
  const scope = hiddenFrame(win);
  const worklet = { scope, classes: new native.Map(), nextPort: null };
  Object.assign(scope, {
    AudioWorkletGlobalScope: scope.Window,
    AudioWorkletProcessor: class {
      constructor() {
        this.port = worklet.nextPort;
      }
    },
    registerProcessor: (name, Processor) => void worklet.classes.set(name, Processor),
    ...{ sampleRate: context.sampleRate, currentFrame: 0, currentTime: 0, renderQuantumSize: QUANTUM },
  });
  return worklet;
}

async function addModule(win, context, url) {
  if (!worklets.has(context)) worklets.set(context, openWorklet(win, context));
  const { scope } = worklets.get(context);
  try {
    await scope.__ibgamerImport(scope.eval("(url) => import(url)"))(new URL(url, win.document.baseURI).href);
  } catch (error) {
    throw new win.DOMException(`Unable to load a worklet's module: ${error.message}`, "AbortError");
  }
}

function watchConnections(win) {
  if (watched.has(win.AudioNode)) return;
  watched.set(win.AudioNode, true);
  const { prototype } = win.AudioNode;
  wrap(
    prototype,
    "connect",
    (original) =>
      function (target, ...indices) {
        // A worklet node is a gain node underneath, with one input and one output.
        const result = original.call(this, target, ...(feeders.has(this) || feeders.has(target) ? [] : indices));
        feeders.get(target)?.add(this);
        return result;
      },
  );
  wrap(
    prototype,
    "disconnect",
    (original) =>
      function (...args) {
        const target = typeof args[0] === "object" ? args[0] : null;
        original.apply(this, feeders.has(this) || feeders.has(target) ? [target].filter(Boolean) : args);
        for (const [node, sources] of feeders) if (!target || node === target) sources.delete(this);
      },
  );
}

/** Gives the function that has `processor` work on one block. */
function blockRunner(scope, node, processor, options) {
  const list = (length, make) => scope.Array.from({ length }, (_, index) => make(index));
  const bus = (channels) => list(channels, () => new scope.Float32Array(QUANTUM));
  const unfed = list(node.numberOfInputs, () => bus(0));
  const fed = list(node.numberOfInputs, () => bus(node.channelCount));
  const outputsOf = (channels) =>
    list(node.numberOfOutputs, (index) => bus(options.outputChannelCount?.[index] ?? channels));
  const [unfedOutputs, fedOutputs] = [outputsOf(1), outputsOf(node.channelCount)];
  const values = Object.fromEntries([...node.parameters.keys()].map((name) => [name, new scope.Float32Array(1)]));
  const sources = feeders.get(node);
  let active = true;
  return (first) => {
    const isFed = sources.size > 0;
    if (!active && !isFed) return;
    scope.currentFrame = first;
    scope.currentTime = first / scope.sampleRate;
    for (const [name, parameter] of node.parameters) values[name][0] = parameter.value;
    active = processor.process(isFed ? fed : unfed, isFed ? fedOutputs : unfedOutputs, values);
  };
}

function startProcessor(win, worklet, node, Processor, options) {
  const { scope } = worklet;
  let stop;
  const guarded =
    (work) =>
    (...args) => {
      try {
        work(...args);
      } catch (error) {
        stop?.();
        const event = new win.ErrorEvent("processorerror", { message: String(error) });
        schedule(clock.now, () => native.dispatch(node, event));
      }
    };
  const copy = scope.structuredClone(options);
  guarded(() => {
    const run = blockRunner(scope, node, new Processor(copy), options);
    stop = processBlocks(win, node.context, { size: QUANTUM, batched: true }, guarded(run));
  })();
}

function makeNode(win, [context, name, given], prototype) {
  const worklet = worklets.get(context);
  const Processor = worklet?.classes.get(name);
  if (!Processor)
    throw new win.DOMException(`The node name '${name}' is not defined in the worklet.`, "InvalidStateError");
  const { numberOfInputs = 1, numberOfOutputs = 1, outputChannelCount, parameterData, processorOptions } = given ?? {};
  const parameters = new win.Map();
  for (const { name, defaultValue = 0 } of Processor.parameterDescriptors ?? [])
    parameters.set(name, new win.ConstantSourceNode(context, { offset: parameterData?.[name] ?? defaultValue }).offset);
  const { port1: port, port2 } = new win.MessageChannel();
  receiveIn(worklet.scope, (worklet.nextPort = port2));

  const node = Object.setPrototypeOf(new win.GainNode(context, { channelCount: given?.channelCount }), prototype);
  const members = { port, parameters, numberOfInputs, numberOfOutputs, onprocessorerror: null };
  for (const [key, value] of Object.entries(members)) Object.defineProperty(node, key, { value, writable: true });
  native.listen(node, "processorerror", (event) => node.onprocessorerror?.(event));
  watchConnections(win);
  feeders.set(node, new native.Set());
  const options = { numberOfInputs, numberOfOutputs, outputChannelCount, parameterData, processorOptions };
  startProcessor(win, worklet, node, Processor, options);
  return node;
}

export function installAudioWorklets(win) {
  const construct = (_, args, newTarget) => makeNode(win, args, newTarget.prototype);
  wrap(win, "AudioWorkletNode", (original) => new Proxy(original, { construct }));
  wrapAccessor(win.BaseAudioContext.prototype, "audioWorklet", {
    get: (original) =>
      function () {
        return Object.assign(original.call(this), { addModule: (url) => addModule(win, this, url) });
      },
  });
}
