// Lets the user mend the bad lines of a large paste, which is too long for the text area.

import { changeSettings, exchange, inputChanges, source } from "../page.js";

const [LF, CR] = [10, 13];

const element = (id) => document.getElementById(id);
const editor = element("mend");
const field = element("mend-text");
// The line in the field: its paste, its number, and where its bytes start and end.
let shown = null;

async function show(number, { focus = false } = {}) {
  const { held } = source;
  if (!held?.blob || held.name) return;
  if (shown?.held !== held || shown.number !== number) {
    const bytes = await held.bytes();
    if (held !== source.held) return;
    const [start, end] = findLine(bytes, number);
    shown = { held, number, start, end };
    field.value = new TextDecoder().decode(bytes.subarray(start, end));
    element("mend-number").textContent = number;
  }
  editor.hidden = false;
  if (focus) field.focus();
}

function findLine(bytes, number) {
  const endOf = (at) => {
    while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
    return at;
  };
  let start = 0;
  for (let line = 1; line < number; line++) {
    const end = endOf(start);
    start = end + (bytes[end] === CR && bytes[end + 1] === LF ? 2 : 1);
  }
  return [start, endOf(start)];
}

function apply() {
  if (shown?.held !== source.held) return;
  const { held: { blob }, number, start, end } = shown;
  source.mend(new Blob([blob.slice(0, start), field.value, blob.slice(end)]));
  shown = { held: source.held, number, start, end: start + new Blob([field.value]).size };
  changeSettings({ focus_line: `${number}` });
}

function hide() {
  if (editor.contains(document.activeElement)) element("close-held").focus();
  editor.hidden = true;
  shown = null;
}

// The field goes on to the next bad line as each is mended, and closes after the last.
exchange.addEventListener("answer", () => {
  if (!source.held) return;
  const buttons = element("alert").querySelectorAll("[data-line]");
  const bad = [...buttons].map(({ dataset }) => Number(dataset.line));
  if (!bad.length) hide();
  else if (!bad.includes(shown?.number)) show(bad[0]);
});
inputChanges.addEventListener("replace", hide);
source.addEventListener("change", ({ detail: how }) => how === "edit" || hide());

element("alert").addEventListener("click", ({ target }) => {
  const line = target.closest("[data-line]")?.dataset.line;
  if (line) show(Number(line), { focus: true });
});
element("mend-apply").addEventListener("click", apply);
field.addEventListener("keydown", ({ key, isComposing }) => {
  if (key === "Enter" && !isComposing) apply();
});
