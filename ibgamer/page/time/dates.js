// Every way to ask what time it is.

import { native, wrapAccessor } from "../natives.js";
import { FRAME_MS, clock, readClock } from "./clock.js";

function installDate(win, dateNow) {
  const RealDate = win.Date;
  const GameDate = function Date(...args) {
    if (!new.target) return new RealDate(dateNow()).toString();
    return Reflect.construct(RealDate, args.length > 0 ? args : [dateNow()], new.target);
  };
  Object.defineProperties(GameDate, Object.getOwnPropertyDescriptors(RealDate));
  GameDate.now = dateNow;
  win.Date = RealDate.prototype.constructor = GameDate;
}

/** `epochMs` is the date at game time 0. */
export function installDates(win, epochMs) {
  const origin = clock.now;
  installDate(win, () => epochMs + Math.floor(readClock()));
  win.Performance.prototype.now = () => readClock() - origin;
  wrapAccessor(win.Performance.prototype, "timeOrigin", { get: () => () => epochMs + origin });
  wrapAccessor(win.AnimationTimeline.prototype, "currentTime", {
    get: () => () => Math.max(0, clock.frame * FRAME_MS - origin),
  });

  const stamps = new native.WeakMap();
  wrapAccessor(win.Event.prototype, "timeStamp", {
    get: () =>
      function () {
        if (!stamps.has(this)) stamps.set(this, clock.now - origin);
        return stamps.get(this);
      },
  });
}
