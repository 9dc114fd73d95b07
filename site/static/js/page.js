// Connects a calculator's controls to the exchange with Python.
// The modules in features/ build on what this one exports.

import * as arrival from "./arrival.js";
import { Exchange } from "./exchange.js";
import { Held } from "./held.js";
import { isLink, readLink } from "./links.js";
import { followPointer } from "./pointer.js";
import { Saver } from "./saver.js";
import { Settings } from "./settings.js";
import { dataOf, Source } from "./source.js";
import * as status from "./status.js";
import * as storage from "./storage.js";
import { listenForTabKeys, showTab } from "./tabs.js";
import { Undo, usesTable } from "./undo.js";

const TYPING_PAUSE_MS = 150;
// How the user looks at the results, which another example leaves as it is.
const VIEW_SETTINGS = ["tab", "differences", "transpose_matrix", "metrics_view", "wording"];
// Where counts or a matrix are typed in place of a table.
const COUNTS = ".other-input";

const main = document.getElementById("main");
const carriedNote = document.getElementById("carried");
export const config = JSON.parse(main.dataset.page);
export const settings = new Settings(config);
export const source = new Source(config.language, {
  onChange: sourceChanged,
  beforeReplacing: setAside,
});
export const exchange = new Exchange(config, source, settings);
// Sends "change" whenever the data or a setting has changed. Before that it sends "replace" if
// both were replaced at once, and "clear" if the user has cleared everything.
export const inputChanges = new EventTarget();
const undo = new Undo();
const saver = new Saver(config, () => [currentInput(), ...undo.inputs]);
// Whether the user has typed counts or a matrix, which are settings but are input all the same.
let hasCounts = false;
// Whether undo already holds the input as it was before a report changed its settings.
let isSetAside = false;

export function currentInput() {
  return { ...source.data, settings: { ...settings.values }, table: settings.table, hasCounts };
}

function changed(delayMs = 0) {
  exchange.inputChanged(delayMs);
  isSetAside = false;
  saver.inputChanged();
  arrival.forgetLink();
  document.getElementById("too-many-files").hidden = true;
  inputChanges.dispatchEvent(new Event("change"));
}

/** For a change that did not come from the setting's own control, which must now show it. */
function showSettingsAndUpdate() {
  settings.show();
  showTab(settings.values.tab);
  changed();
}

export function changeSettings(changes) {
  settings.set(changes);
  showSettingsAndUpdate();
}

function sourceChanged(how) {
  if (how !== "edit") {
    settings.tableReplaced({ byFile: how === "open" });
    carriedNote.replaceChildren();
  }
  if (how === "open") changeSettings({ input: "" });
  else changed(TYPING_PAUSE_MS);
}

function setAside() {
  if (!isSetAside) undo.setAside(currentInput());
}

function show(input) {
  source.show(input);
  settings.reset(input.settings, input.table);
  hasCounts = Boolean(input.hasCounts);
  carriedNote.replaceChildren();
  inputChanges.dispatchEvent(new Event("replace"));
}

/** Replaces the data and the settings. Undo brings the old ones back. */
export function replaceInput(input) {
  setAside();
  show(input);
  showSettingsAndUpdate();
}

/** Replaces the settings, and the data too if an example's `text` is given. */
export function restore({ text, settings: values }, { undoable = true } = {}) {
  const all = { ...config.settings, ...values };
  if (text !== undefined) return replaceInput({ ...dataOf(text, "example"), settings: all });
  if (undoable) setAside();
  settings.reset(all);
  hasCounts = !usesTable(all);
  carriedNote.replaceChildren();
  showSettingsAndUpdate();
  isSetAside = undoable;
}

function bringBack(button) {
  show(undo.swap(currentInput()));
  showSettingsAndUpdate();
  if (button.hidden) document.getElementById("file").focus();
}

function clear() {
  undo.reset();
  show({ settings: config.settings, table: { columns: config.columns } });
  showSettingsAndUpdate();
  saver.clear();
  inputChanges.dispatchEvent(new Event("clear"));
}

/** `view` holds settings that win over the example's own, such as the tab to stay on. */
async function openExample(option, view = {}) {
  const before = source.version;
  status.showState("busy");
  const response = await fetch(option.value).catch(() => null);
  const text = response?.ok ? await response.text().catch(() => null) : null;
  if (source.version !== before) return; // The user has brought other data meanwhile.
  if (text === null) return status.showFault("download");
  const kept = VIEW_SETTINGS.filter((name) => name in settings.values)
    .map((name) => [name, settings.values[name]]);
  restore({
    text,
    settings: { ...Object.fromEntries(kept), ...JSON.parse(option.dataset.settings), ...view },
  });
}

function takeLink({ text, held, truth, settings: values }) {
  const data = held
    ? { held: new Held({ ...held, origin: "link" }) }
    : text === undefined
    ? { origin: "link" }
    : dataOf(text, "link");
  if (truth) data.truth = new Held({ ...truth, origin: "link" });
  arrival.linkOpened();
  replaceInput({ ...data, settings: { ...config.settings, ...values } });
  saver.save();
}

async function followLink() {
  const { hash } = location;
  if (!isLink(hash)) return;
  const link = await readLink(hash);
  if (location.hash !== hash) return;
  if (link.fault) arrival.linkNotOpened(link.fault, hash);
  else takeLink(link);
}

/** Opens what the user has entered already, or else a link, or else the tab's saved input. */
async function start() {
  const { hash } = location;
  const enterEarlyData = source.takeEarlyEntry();
  const earlyControls = settings.takeEarlyChanges();
  const stored = storage.load(config.calculator);
  if (stored) {
    show(stored.input);
    undo.reset(stored.setAside);
  }
  enterEarlyData?.();
  const { version } = source;
  const link = isLink(hash) ? await readLink(hash) : null;
  const linked = link && !link.fault && !enterEarlyData && source.version === version;
  if (linked) takeLink(link);
  for (const reenter of earlyControls) read(reenter());
  if (stored || earlyControls.length) showSettingsAndUpdate();
  else exchange.run();
  if (link && !linked) arrival.linkNotOpened(link.fault ?? "overtaken", hash);
}

function read(control) {
  settings.read(control);
  hasCounts ||= Boolean(control.closest(COUNTS));
}

main.addEventListener("input", ({ target, isComposing }) => {
  if (target.id === "examples" && target.value) {
    openExample(target.selectedOptions[0]);
    target.value = "";
  } else if (target.name || target.id === "slider") {
    if (target.id === "slider") status.showSliding();
    read(target);
    changed(target.type === "text" ? TYPING_PAUSE_MS * (isComposing ? 10 : 1) : 0);
  }
});

main.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  if (carriedNote.contains(button)) carriedNote.replaceChildren();
  if (button.dataset.set) {
    hasCounts ||= Boolean(button.closest(COUNTS));
    changeSettings(JSON.parse(button.dataset.set));
  } else if (button.dataset.example) {
    const option = main.querySelector(`#examples [value$="/${button.dataset.example}.csv"]`);
    openExample(option, { tab: settings.values.tab });
  } else if (button.id === "retry") changed();
  else if (button.id === "cancel") exchange.cancel();
  else if (button.id === "undo") bringBack(button);
  else if (button.id === "clear") clear();
  else if (button.id === "open-link") followLink();
});

exchange.addEventListener("note", ({ detail: html }) => carriedNote.innerHTML = html);
addEventListener("hashchange", followLink);
followPointer();
listenForTabKeys();
main.classList.add("starting");
start();
