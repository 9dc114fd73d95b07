// Connects a calculator's controls to the exchange with Python.
// The modules in features/ build on what this one exports.

import { Exchange } from "./exchange.js";
import { followPointer } from "./pointer.js";
import { Settings } from "./settings.js";
import { Source } from "./source.js";
import * as status from "./status.js";
import * as storage from "./storage.js";
import { listenForTabKeys, showTab } from "./tabs.js";

const TYPING_PAUSE_MS = 150;
const SAVING_PAUSE_MS = 500;

const main = document.getElementById("main");
export const config = JSON.parse(main.dataset.page);
export const settings = new Settings(config);
export const source = new Source(config.language, sourceChanged);
export const exchange = new Exchange(config, source, settings);
let saveTimer;
let hasInput = false;

function changed(delayMs = 0) {
  exchange.inputChanged(delayMs);
  hasInput = true;
  clearTimeout(saveTimer);
  saveTimer = setTimeout(save, SAVING_PAUSE_MS);
}

/** After a change that did not come from the setting's own control. */
function changedElsewhere() {
  settings.show();
  showTab(settings.values.tab);
  changed();
}

function sourceChanged(how) {
  if (how !== "edit") settings.forgetTable({ sliderToo: how === "open" });
  storage.prepare(source.held);
  if (how !== "open") return changed(TYPING_PAUSE_MS);
  settings.set({ input: "" });
  changedElsewhere();
}

function save() {
  const { text, held } = source;
  if (hasInput) storage.save(config.calculator, { text, held, settings: settings.values });
}

function clear() {
  source.restore();
  settings.reset();
  changedElsewhere();
  hasInput = false;
  storage.clear();
}

async function openExample(option) {
  const before = source.version;
  status.showState("busy");
  const response = await fetch(option.value).catch(() => null);
  const text = response?.ok ? await response.text().catch(() => null) : null;
  if (source.version !== before) return; // The user has brought other data meanwhile.
  if (text === null) return status.showFault("download");
  restore({ text, settings: { tab: settings.values.tab, ...JSON.parse(option.dataset.settings) } });
}

/** Replaces the settings, and the data too if `text` is given. */
export function restore({ text, settings: values }) {
  if (text !== undefined) source.showText(text);
  settings.reset(values);
  changedElsewhere();
}

function goToLine(line) {
  if (!source.held) return source.selectLine(Number(line));
  settings.set({ focus_line: line });
  document.getElementById("held").scrollIntoView({ block: "nearest" });
  changed();
}

main.addEventListener("input", ({ target, isComposing }) => {
  if (target.id === "examples" && target.value) {
    openExample(target.selectedOptions[0]);
    target.value = "";
  } else if (target.name || target.id === "slider") {
    settings.read(target);
    changed(target.type === "text" ? TYPING_PAUSE_MS * (isComposing ? 10 : 1) : 0);
  }
});

main.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.set) {
    settings.set(JSON.parse(button.dataset.set));
    changedElsewhere();
  } else if (button?.dataset.line) goToLine(button.dataset.line);
  else if (button?.id === "retry") changed();
  else if (button?.id === "cancel") exchange.cancel();
  else if (button?.id === "clear") clear();
});

addEventListener("pagehide", save);
followPointer();
listenForTabKeys();
main.classList.add("starting");

const typedEarly = source.isEdited;
const stored = typedEarly ? null : storage.load(config.calculator);
if (stored) {
  source.restore(stored.text, stored.held);
  settings.reset(stored.settings);
}
const untouched = JSON.stringify(settings.values);
settings.readEarlyChanges();
const setEarly = settings.slider || JSON.stringify(settings.values) !== untouched;
if (source.earlyFile) source.open(source.earlyFile);
else if (stored || typedEarly || setEarly) changedElsewhere();
else exchange.run();
