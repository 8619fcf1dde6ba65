/** The canvases in a window's page that have a size, in document order. */
export function shownCanvases(win) {
  return Array.prototype.filter.call(
    win.document.getElementsByTagName("canvas"),
    ({ width, height }) => width * height,
  );
}

export function largest(canvases) {
  const area = (canvas) => (canvas ? canvas.width * canvas.height : 0);
  return canvases.reduce((best, canvas) => (area(canvas) > area(best) ? canvas : best), null);
}
