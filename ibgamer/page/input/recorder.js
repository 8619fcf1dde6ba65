// For adding/showing.py, which runs this before our script hides real input: what the user does in the window.

const MODIFIERS = /^(Shift|Control|Alt|Meta)/;

/** Gives a function that takes the keys that went down since it was last called, and the state of keys and mouse. */
export function recordInput() {
  const held = new Set();
  let [pressed, at, down, clicked] = [[], null, false, false];
  const keyOf = ({ code, key }) =>
    /^(Key|Digit)/.test(code) ? code.at(-1).toLowerCase() : MODIFIERS.test(key) ? key : code;
  const moveTo = (event) => (at = [event.clientX / innerWidth, event.clientY / innerHeight]);
  const listeners = {
    keydown: (event) => event.repeat || (held.add(keyOf(event)), pressed.push(keyOf(event))),
    keyup: (event) => held.delete(keyOf(event)),
    pointermove: moveTo,
    pointerdown: (event) => (moveTo(event), (down = clicked = true)),
    pointerup: () => (down = false),
  };
  for (const [type, listener] of Object.entries(listeners))
    addEventListener(type, (event) => event.isTrusted && listener(event), true);
  return () => {
    const state = { held: [...held], pressed, at, down, clicked };
    [pressed, clicked] = [[], false];
    return state;
  };
}
