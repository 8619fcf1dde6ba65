// Makers for `wrap` that watch a method and leave its result alone.

export const before = (hook) => (original) =>
  function () {
    hook.apply(this, arguments);
    return original.apply(this, arguments);
  };

/** For a method that returns a promise. `hook` is given the call, and returns who hears the value before the game. */
export const whenDone = (hook) => (original) =>
  function () {
    const promise = original.apply(this, arguments);
    promise.then(hook.apply(this, arguments), () => {});
    return promise;
  };
