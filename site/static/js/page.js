// Connects a calculator's controls to the exchange with Python.
// The modules in features/ build on what this one exports.

import * as arrival from "./arrival.js";
import { Exchange } from "./exchange.js";
import { isLink, readLink } from "./links.js";
import { followPointer } from "./pointer.js";
import { Settings } from "./settings.js";
import { Source } from "./source.js";
import * as status from "./status.js";
import * as storage from "./storage.js";
import { listenForTabKeys, showTab } from "./tabs.js";

const TYPING_PAUSE_MS = 150;
const SAVING_PAUSE_MS = 500;
// How the user looks at the results, which another example leaves as it is.
const VIEW_SETTINGS = ["tab", "differences", "transpose_matrix", "metrics_view"];

const main = document.getElementById("main");
export const config = JSON.parse(main.dataset.page);
export const settings = new Settings(config);
export const source = new Source(config.language, sourceChanged);
export const exchange = new Exchange(config, source, settings);
// Sends "change" whenever the data or a setting has changed.
export const inputChanges = new EventTarget();
let saveTimer;
let hasInput = false;

function changed(delayMs = 0) {
  exchange.inputChanged(delayMs);
  hasInput = true;
  clearTimeout(saveTimer);
  saveTimer = setTimeout(save, SAVING_PAUSE_MS);
  arrival.forgetLink();
  inputChanges.dispatchEvent(new Event("change"));
}

/** After a change that did not come from the setting's own control. */
function changedElsewhere() {
  settings.show();
  showTab(settings.values.tab);
  changed();
}

export function changeSettings(changes) {
  settings.set(changes);
  changedElsewhere();
}

function sourceChanged(how) {
  if (how !== "edit") settings.forgetTable({ sliderToo: how === "open" });
  storage.prepare(source.held);
  if (how !== "open") return changed(TYPING_PAUSE_MS);
  changeSettings({ input: "" });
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
  const view = Object.fromEntries(VIEW_SETTINGS.map((name) => [name, settings.values[name]]));
  restore({ text, settings: { ...view, ...JSON.parse(option.dataset.settings) } });
}

/** Replaces the settings, and the data too if `text` is given. */
export function restore({ text, settings: values }) {
  if (text !== undefined) source.showText(text);
  storage.prepare(source.held);
  settings.reset(values);
  changedElsewhere();
}

function takeLink({ text, held, settings: values }) {
  if (text === undefined) source.restore(undefined, held);
  else source.showText(text);
  settings.reset(values);
  arrival.linkOpened();
  storage.prepare(source.held).then(save);
}

async function followLink() {
  const { hash } = location;
  if (!isLink(hash)) return;
  const link = await readLink(hash);
  if (location.hash !== hash) return;
  if (link.fault) return arrival.linkNotOpened(link.fault, hash);
  takeLink(link);
  changedElsewhere();
}

/** What the user has entered already comes first, then a link, then the tab's saved input. */
async function start() {
  const { hash } = location;
  const link = isLink(hash) ? await readLink(hash) : null;
  const enteredEarly = source.isEdited || source.earlyFile || source.held;
  const linked = link && !link.fault && !enteredEarly;
  const stored = enteredEarly || linked ? null : storage.load(config.calculator);
  if (linked) takeLink(link);
  if (stored) {
    source.restore(stored.text, stored.held);
    settings.reset(stored.settings);
  }
  const untouched = JSON.stringify(settings.values);
  settings.readEarlyChanges();
  const setEarly = settings.slider || JSON.stringify(settings.values) !== untouched;
  if (source.earlyFile) source.open(source.earlyFile);
  else if (linked || stored || enteredEarly || setEarly) changedElsewhere();
  else exchange.run();
  if (link && !linked) arrival.linkNotOpened(link.fault ?? "overtaken", hash);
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
    if (target.id === "slider") status.showSliding();
    settings.read(target);
    changed(target.type === "text" ? TYPING_PAUSE_MS * (isComposing ? 10 : 1) : 0);
  }
});

main.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.set) changeSettings(JSON.parse(button.dataset.set));
  else if (button?.dataset.line) goToLine(button.dataset.line);
  else if (button?.id === "retry") changed();
  else if (button?.id === "cancel") exchange.cancel();
  else if (button?.id === "clear") clear();
  else if (button?.id === "open-link") followLink();
});

addEventListener("pagehide", save);
addEventListener("hashchange", followLink);
followPointer();
listenForTabKeys();
main.classList.add("starting");
start();
