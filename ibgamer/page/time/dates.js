// Every way to ask what time it is.

import { native, wrap, wrapAccessor } from "../natives.js";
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

function installCalendars(win, dateNow) {
  const formats = win.Intl.DateTimeFormat.prototype;
  wrapAccessor(formats, "format", {
    get: (original) =>
      function () {
        return (date = dateNow()) => original.call(this)(date);
      },
  });
  wrap(
    formats,
    "formatToParts",
    (original) =>
      function (date = dateNow()) {
        return original.call(this, date);
      },
  );
  if (!win.Temporal) return;
  const { Now, Instant } = win.Temporal;
  Now.instant = () => Instant.fromEpochMilliseconds(dateNow());
  Now.zonedDateTimeISO = (zone = Now.timeZoneId()) => Now.instant().toZonedDateTimeISO(zone);
  for (const part of ["DateTime", "Date", "Time"])
    Now[`plain${part}ISO`] = (zone) => Now.zonedDateTimeISO(zone)[`toPlain${part}`]();
}

function installMarks(win, now) {
  const { prototype } = win.Performance;
  wrap(
    prototype,
    "mark",
    (original) =>
      function (name, options) {
        return original.call(this, name, { startTime: now(), ...options });
      },
  );
  wrap(
    prototype,
    "measure",
    (original) =>
      function (name, start, end) {
        return original.call(this, name, typeof start === "object" ? start : { start: start ?? 0, end: end ?? now() });
      },
  );
}

export function installDates(win) {
  const origin = clock.now;
  const dateNow = () => clock.epochMs + Math.floor(readClock());
  const now = () => readClock() - origin;
  installDate(win, dateNow);
  installCalendars(win, dateNow);
  installMarks(win, now);
  win.Performance.prototype.now = now;
  wrapAccessor(win.PerformanceTiming?.prototype, "navigationStart", {
    get: () => () => clock.epochMs + Math.floor(origin),
  });
  wrapAccessor(win.Performance.prototype, "timeOrigin", { get: () => () => clock.epochMs + origin });
  wrapAccessor(win.AnimationTimeline?.prototype, "currentTime", {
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
