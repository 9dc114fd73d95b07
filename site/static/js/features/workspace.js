// Shows the controls that the input has a use for, and leaves the others folded.

import { inputChanges, settings, source } from "../page.js";
import { originOf } from "../undo.js";

const main = document.getElementById("main");
const area = document.getElementById("data");
const more = document.getElementById("more-input");
const tableChoice = main.querySelector("[name=input]")?.value;
// Each fold opens itself once, so that the user can close it again.
const opened = new WeakSet();

/** A phone keeps the rarer controls behind “More”, so that the results stay near the data. */
function showMoreInput(shown) {
  main.classList.toggle("more-input", shown);
  more.setAttribute("aria-expanded", shown);
}

function openFoldsInUse() {
  for (const fold of main.querySelectorAll("details[data-settings]")) {
    const isUsed = fold.dataset.settings.split(" ").some((name) => settings.values[name]);
    if (!isUsed || opened.has(fold)) continue;
    opened.add(fold);
    fold.open = true;
  }
  for (const control of main.querySelectorAll("details:not([open]) [aria-invalid=true]")) {
    control.closest("details").open = true;
  }
}

function followResults() {
  openFoldsInUse();
  // A typed matrix of five classes or more needs a wider column.
  main.classList.toggle("wide-input", Boolean(main.querySelector(".class-editor tr:nth-child(5)")));
}

function followInput() {
  const { input = tableChoice, metrics_view: view, wording } = settings.values;
  main.classList.toggle("other-input-chosen", input !== tableChoice);
  main.classList.toggle("holding", Boolean(source.held));
  main.classList.toggle("as-table", view === "table");
  const isOwn = originOf(source.data) !== "example" || input !== tableChoice;
  main.classList.toggle("own-data", isOwn);
  main.classList.toggle("offers-wording", isOwn || wording !== undefined);
  // Typed counts hide the button, and the switch back to a table is behind it.
  if (input !== tableChoice) showMoreInput(true);
}

// An empty figure is hidden, so that the others take its place.
for (const region of main.querySelectorAll(".figure > [data-region]:first-child")) {
  const follow = () => region.parentElement.hidden = !region.firstChild;
  new MutationObserver(follow).observe(region, { childList: true });
  follow();
}

area.addEventListener("focus", () => area.classList.add("touched"));
more.addEventListener("click", () => showMoreInput(!main.classList.contains("more-input")));
inputChanges.addEventListener("change", followInput);
new MutationObserver(followResults)
  .observe(document.documentElement, { attributeFilter: ["data-state"] });
followInput();
