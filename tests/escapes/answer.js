// In a worker or a frame: answers a message 200 ms later.
const early = Math.random();
onmessage = async ({ source }) => {
  const began = performance.now();
  await new Promise((resolve) => setTimeout(resolve, 200));
  const answer = { date: Date.now(), waited: performance.now() - began, chance: [early, Math.random()] };
  if (source) source.postMessage(answer, "*");
  else postMessage(answer);
};
