const BUTTONS = "button, [role=button], [onclick], input, select, summary, a[href^='#']";
const MAX_BUTTONS = 50;

/** The middles of the top window's visible buttons, as fractions of the viewport. */
export function buttonPoints() {
  return [...document.querySelectorAll(BUTTONS)]
    .map((button) => button.getBoundingClientRect())
    .filter(({ width, height }) => width && height)
    .map(({ x, y, width, height }) => [(x + width / 2) / innerWidth, (y + height / 2) / innerHeight])
    .filter((point) => point.every((fraction) => fraction >= 0 && fraction <= 1))
    .slice(0, MAX_BUTTONS);
}
