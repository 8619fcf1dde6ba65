// What this tab keeps through a reload.

export const stored = (key) => JSON.parse(sessionStorage.getItem(key));
export const store = (key, value) => sessionStorage.setItem(key, JSON.stringify(value ?? null));

/** Sets a form's fields by name. A select keeps its choice if it no longer offers the value. */
export function fillForm(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = form.elements[name];
    const text = String(value ?? "");
    if (field && (!field.options || [...field.options].some((option) => option.value === text))) field.value = text;
  }
}

/** Keeps the user's edits of a form. `subject` says what the form is about now, and each subject has its own. */
export function keptEdits(form, subject = () => "") {
  const key = () => `${form.getAttribute("id")} ${subject()}`;
  form.addEventListener("input", ({ target }) => store(key(), { ...stored(key()), [target.name]: target.value }));
  return {
    values: () => stored(key()) ?? {},
    restore: () => fillForm(form, stored(key()) ?? {}),
    forget: () => sessionStorage.removeItem(key()),
  };
}
