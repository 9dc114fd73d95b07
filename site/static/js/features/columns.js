// The Columns view: shows it in the results' place, and passes on what is chosen or mended in it.

import { changeSettings, exchange, inputChanges, settings, source } from "../page.js";
import { asList } from "../settings.js";

const element = (id) => document.getElementById(id);
const [main, view, alert] = ["main", "columns", "alert"].map(element);
const head = view.querySelector("[data-region=columns-head]");
const alertPlace = alert.nextElementSibling;
const listOf = (name) => asList(settings.values[name]);
// Each role is worked out from the settings that the one before it gave.
let assignments = Promise.resolve();
let assigning = 0;
// What takes the focus once the page has caught up, since patching may remove what has it.
let nextFocus = null;

function follow() {
  const isOpen = Boolean(head.firstChild);
  if (view.hidden !== isOpen) return;
  view.hidden = !isOpen;
  main.classList.toggle("choosing-columns", isOpen);
  // The page has one alert. Its questions belong above the table that they are about.
  if (isOpen) element("questions").append(alert);
  else alertPlace.before(alert);
  // On a phone it opens below the input. The page does not scroll while the user types there.
  if (isOpen && document.activeElement.id !== "data") head.scrollIntoView({ block: "nearest" });
}

function assign({ dataset: { roleOf: column }, value: role }) {
  assigning++;
  assignments = assignments.then(async () => {
    const { serial } = source;
    const changes = await exchange.act("assign", { column, role });
    assigning--;
    if (serial === source.serial) changeSettings(changes ?? {});
  });
}

function mend(field) {
  const written = field.dataset.mend + field.value;
  if (!listOf("mend").includes(written)) changeSettings({ mend: [...listOf("mend"), written] });
}

/** Once the user has worked in the view, answering its last question no longer closes it. */
function keepOpen() {
  settings.set({ columns_view: true });
}

function goToLine(line) {
  if (!source.held && view.hidden) return source.selectLine(Number(line));
  nextFocus = ["tr.focus [aria-invalid]", "tr.focus input"];
  changeSettings({ columns_view: true, focus_line: line });
}

function moveFocus() {
  const target = nextFocus?.map((selector) => main.querySelector(selector))
    .find((one) => one?.offsetParent);
  nextFocus = null;
  target?.focus();
  target?.select?.();
}

view.addEventListener("input", ({ target }) => {
  if (target.id === "truth-file") return;
  keepOpen();
  if ("roleOf" in target.dataset) assign(target);
});
view.addEventListener("change", ({ target }) => "mend" in target.dataset && mend(target));
view.addEventListener("keydown", ({ target, key, isComposing }) => {
  if (key !== "Enter" || isComposing || !("mend" in target.dataset)) return;
  nextFocus = ["[data-mend][aria-invalid]", "#show-results", "#open-columns"];
  keepOpen();
  mend(target);
});

view.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-set]");
  if (!button) return;
  if (!alert.contains(button)) keepOpen();
  for (const [name, value, isIn] of JSON.parse(button.dataset.lists ?? "[]")) {
    const others = listOf(name).filter((one) => one !== value);
    settings.set({ [name]: isIn ? [...others, value] : others });
  }
});

main.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.line) goToLine(button.dataset.line);
  else if (button?.id === "show-results") nextFocus = ["[role=tab][aria-selected=true]"];
  else if (button && "opensColumns" in button.dataset) nextFocus = ["#columns-title"];
});

exchange.addEventListener("answer", () => {
  follow();
  moveFocus();
  if (assigning) return;
  for (const menu of view.querySelectorAll("[data-role-of]")) {
    menu.value = menu.querySelector("[selected]").value;
  }
});
inputChanges.addEventListener("replace", () => nextFocus = null);
new MutationObserver(follow).observe(head, { childList: true });
follow();
