// Answers dialogs at once, since each would stop the page until someone did.

export function installDialogs(win) {
  win.alert = win.print = () => {};
  win.confirm = () => true;
  win.prompt = (message, suggested) => String(suggested ?? "");
}
