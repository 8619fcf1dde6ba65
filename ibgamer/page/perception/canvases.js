/** The canvases in a window's page that have a size, in document order. Of several, hidden ones are buffers. */
export function shownCanvases(win) {
  const all = win.document.getElementsByTagName("canvas");
  const sized = Array.prototype.filter.call(all, ({ width, height }) => width * height);
  if (sized.length < 2) return sized;
  return sized.filter((canvas) => canvas.checkVisibility({ visibilityProperty: true }) && canvas.clientWidth);
}

/** Where an element's content is in its window: inside its border and padding, and after CSS scaling. */
export function contentBox(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  const inset = (side) => parseFloat(style[`padding${side}`]) + parseFloat(style[`border${side}Width`]);
  const [left, top, right, bottom] = ["Left", "Top", "Right", "Bottom"].map(inset);
  const [scaleX, scaleY] = [width / element.offsetWidth || 1, height / element.offsetHeight || 1];
  const [w, h] = [width - (left + right) * scaleX, height - (top + bottom) * scaleY];
  return { x: x + left * scaleX, y: y + top * scaleY, w, h };
}

export function largest(canvases) {
  const area = (canvas) => (canvas ? canvas.width * canvas.height : 0);
  return canvases.reduce((best, canvas) => (area(canvas) > area(best) ? canvas : best), null);
}
