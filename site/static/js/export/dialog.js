// The dialog that previews and exports a table or a figure. It is fetched on its first use.

import { copyFile, saveFile } from "../files.js";
import { exchange, inputChanges } from "../page.js";
import { drawPng } from "./png.js";
import { restoreTexts, rewritten, showFields } from "./texts.js";

const TYPING_PAUSE_MS = 200;
// "1" on the way to "120" is no mistake yet.
const WIDTH_PAUSE_MS = 600;
const COPIED = ["word", "markdown", "latex"];

const byName = (name) => document.getElementById(`export-${name}`);
const dialog = byName("dialog");
// The options that the user has set. Python chooses the others to suit the figure.
const chosen = {};
// The table or figure: its `place` and `name`, and the Export `button` that opened the dialog.
let subject = null;
// The preview that was asked for last, as the request's text and the promise of its answer.
let latest = null;
let pause;

const request = () => ({ ...subject.place, ...chosen, texts: Object.fromEntries(rewritten) });

export function openFor(button, place) {
  if (dialog.open) return;
  const { kind } = button.dataset;
  const name = button.getAttribute("aria-label");
  if (name !== subject?.name) {
    delete chosen.overlay;
    chosen.legend = byName("legend").value = "auto";
  }
  subject = { button, place, name };
  latest = null;
  dialog.dataset.kind = kind;
  for (const part of dialog.querySelectorAll("[data-for]")) {
    part.hidden = !part.dataset.for.includes(kind);
  }
  byName("heading").textContent = name;
  byName("overlay").parentElement.hidden = true;
  for (const name of ["preview", "size", "problem", "texts"]) byName(name).replaceChildren();
  dialog.showModal();
  refresh();
}

/** Gives the preview of the present choices, and shows it unless they have changed by then. */
function refresh() {
  clearTimeout(pause);
  const asked = request();
  const text = JSON.stringify(asked);
  if (latest?.text === text) return latest.answer;
  const own = { text };
  dialog.setAttribute("aria-busy", "true");
  own.answer = exchange.act("preview_part", asked).then((answer) => {
    const preview = answer ?? { problem: dialog.dataset.failed };
    if (latest === own) show(preview);
    return preview;
  });
  latest = own;
  return own.answer;
}

function show({ problem = "", at_fault, fields, html, text, type, size, width, overlay, title }) {
  dialog.removeAttribute("aria-busy");
  byName("problem").textContent = problem;
  byName("width").setAttribute("aria-invalid", at_fault === "width");
  if (problem) return;
  showFields(fields);
  byName("reset").hidden = !rewritten.size;
  if (html) return void (byName("preview").innerHTML = html);
  const image = byName("preview").querySelector("img") ??
    byName("preview").appendChild(new Image());
  URL.revokeObjectURL(image.src);
  Object.assign(image, { alt: title, src: URL.createObjectURL(new Blob([text], { type })) });
  byName("size").textContent = size;
  byName("width").placeholder = width;
  if (!("width" in chosen)) byName("width").value = width;
  byName("overlay").parentElement.hidden = !overlay;
  byName("overlay").nextElementSibling.textContent = overlay?.label;
  byName("overlay").checked = overlay?.is_shown;
}

async function figureFile(format) {
  const dpi = Number(byName("dpi").value);
  const svg = await refresh();
  if (svg.problem) return void (svg.at_fault && byName("width").focus());
  if (format === "svg") return svg;
  const base64 = await drawPng(svg);
  if (base64) return exchange.act("export_png", { title: svg.title, base64, dpi });
  byName("problem").textContent = dialog.dataset.tooLarge;
}

function tableFile(format) {
  return exchange.act("export_part", { ...request(), decimals: byName("decimals").value, format });
}

async function exportAs(format) {
  if (COPIED.includes(format)) {
    // The preview brings Word's form along, so that it is at hand while the click is handled.
    const asHtml = format === "word";
    copyFile(asHtml ? refresh().then(({ word }) => word) : tableFile(format), { asHtml });
    return dialog.close();
  }
  const asked = subject;
  const file = await (dialog.dataset.kind === "figure" ? figureFile : tableFile)(format);
  if (!file) return;
  saveFile(file);
  if (subject === asked) dialog.close();
}

function changed({ target, isComposing }) {
  const { option } = target.dataset;
  if (option) chosen[option] = target.type === "checkbox" ? target.checked : target.value;
  clearTimeout(pause);
  // Half-composed pinyin is not yet the user's text.
  if (isComposing) return;
  const isTyped = target.type === "text" || target.type === "textarea";
  pause = setTimeout(refresh, option === "width" ? WIDTH_PAUSE_MS : isTyped * TYPING_PAUSE_MS);
}

dialog.addEventListener("input", changed);
dialog.addEventListener("compositionend", changed);

dialog.addEventListener("keydown", (event) => {
  // This Escape dismisses the input method's candidates. Safari marks it by its code alone.
  const isComposing = event.isComposing || event.keyCode === 229;
  if (event.key === "Escape" && isComposing) event.preventDefault();
});

dialog.addEventListener("click", ({ target }) => {
  if (target.dataset.format) exportAs(target.dataset.format);
  else if (target === byName("close")) dialog.close();
  else if (target === byName("reset")) {
    restoreTexts();
    byName("preview").focus();
    latest = null;
    refresh();
  }
});

dialog.addEventListener("close", () => {
  if (dialog.open) return; // It was opened again before this event came.
  clearTimeout(pause);
  subject.button.focus({ preventScroll: true });
});

// Clearing the page must leave none of the user's words behind.
inputChanges.addEventListener("clear", () => {
  restoreTexts();
  byName("preview").replaceChildren();
});
