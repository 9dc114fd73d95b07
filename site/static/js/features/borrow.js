// Offers the table that the user has in another calculator, while this one has only an example.

import { config, currentInput, inputChanges, replaceInput } from "../page.js";
import * as storage from "../storage.js";
import { hasOwnTable, isOwn } from "../undo.js";

const button = document.getElementById("borrow");
let offered = null;

function findLatest() {
  const tables = config.others
    .map((calculator) => ({ calculator, ...storage.load(calculator) }))
    .filter(({ input }) => input && hasOwnTable(input));
  offered = tables.sort((one, other) => other.time - one.time)[0];
  for (const label of button.querySelectorAll("[data-calculator]")) {
    label.hidden = label.dataset.calculator !== offered?.calculator;
  }
  document.getElementById("borrow-name").textContent = offered?.input.held?.name ?? "";
  follow();
}

function follow() {
  const hidden = !offered || isOwn(currentInput());
  if (button.hidden !== hidden) button.hidden = hidden;
}

button.addEventListener("click", () => {
  const { text, held, settings } = offered.input;
  // How the file is read holds here too. What its columns are used for does not.
  const reading = Object.entries(settings).filter(([name]) => config.reading.includes(name));
  const data = held ? { held } : { text, origin: "own" };
  replaceInput({ ...data, settings: { ...config.settings, ...Object.fromEntries(reading) } });
  document.getElementById("file").focus();
});

inputChanges.addEventListener("change", follow);
inputChanges.addEventListener("clear", findLatest);
addEventListener("pageshow", ({ persisted }) => persisted && findLatest());
findLatest();
