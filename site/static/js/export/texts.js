// The fields in which the user rewrites a title, a name or a note.

const list = document.getElementById("export-texts");
// By Python's key. They last while the page does, so a name is typed once for every figure.
export const rewritten = new Map();

/** A field that is there already is never touched, so its caret and an input method survive. */
export function showFields(fields) {
  const present = new Map([...list.children].map((label) => [label.dataset.key, label]));
  const keys = new Set(fields.map(({ key }) => key));
  for (const [key, label] of present) if (!keys.has(key)) label.remove();
  let previous = null;
  for (const field of fields) {
    const label = present.get(field.key) ?? labelledField(field);
    if (!label.isConnected) {
      list.insertBefore(label, previous ? previous.nextSibling : list.firstChild);
    }
    previous = label;
  }
}

function labelledField({ key, kind, label: caption, default: initial, hint }) {
  const label = document.createElement("label");
  const control = document.createElement(kind === "note" ? "textarea" : "input");
  if (kind === "note") control.rows = 3;
  else control.type = "text";
  Object.assign(control, { autocomplete: "off", spellcheck: false, placeholder: hint });
  control.value = rewritten.get(key) ?? initial;
  control.addEventListener("input", () => rewritten.set(key, control.value));
  label.dataset.key = key;
  label.append(Object.assign(document.createElement("span"), { textContent: caption }), control);
  return label;
}

export function restoreTexts() {
  rewritten.clear();
  list.replaceChildren();
}
