// Runs in a worker before its own script. Its clock follows that of whoever made it.

import { native } from "./natives.js";
import { follow, makePeer } from "./windows/peers.js";
import { installScope } from "./windows/scope.js";
import { watchSharedMemory } from "./windows/threads.js";
import { clock } from "./time/clock.js";
import { holdMessages } from "./time/messages.js";

const { name, seed, stream, epochMs } = native.parse(self.name);
const post = self.postMessage.bind(self);
const close = self.close.bind(self);
const maker = makePeer("its page", post, () => false);

self.name = name;
self.close = () => {
  Promise.resolve().then(() => post({ ibgamer: "closed" }));
  close();
};
clock.epochMs = epochMs;
follow(maker);
watchSharedMemory(self, () => post({ ibgamer: "thread" }));
holdMessages(self, maker.hear);
installScope(self, seed, stream);
