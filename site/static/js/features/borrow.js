// Offers the table that the user has in another calculator, while this one has only an example.

import { dropFragment } from "../links.js";
import { config, currentInput, inputChanges, replaceInput } from "../page.js";
import * as storage from "../storage.js";
import { hasOwnTable, isOwn } from "../undo.js";

const FROM = "#from=";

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

function take() {
  const { text, held, truth, settings } = offered.input;
  // How the file is read holds here too. What its columns are used for does not.
  const reading = Object.entries(settings).filter(([name]) => config.reading.includes(name));
  const data = held ? { held } : { text, origin: "own" };
  replaceInput({
    ...data,
    truth,
    settings: { ...config.settings, ...Object.fromEntries(reading) },
  });
}

button.addEventListener("click", () => {
  take();
  document.getElementById("file").focus();
});

// This follows a link and does not set the address, since a link waits for the table to be saved.
document.getElementById("main").addEventListener("click", ({ target }) => {
  const calculator = target.closest("[data-open-in]")?.dataset.openIn;
  if (!calculator) return;
  const link = document.body.appendChild(document.createElement("a"));
  link.href = `${config.addresses[calculator]}${FROM}${config.calculator}`;
  link.click();
  link.remove();
});

/** Takes the table of the calculator that sent the user here. */
function takeFromSender() {
  const calculator = location.hash.slice(FROM.length);
  dropFragment();
  const saved = config.others.includes(calculator) && storage.load(calculator);
  if (!saved) return;
  offered = saved;
  take();
}

inputChanges.addEventListener("change", follow);
inputChanges.addEventListener("clear", findLatest);
addEventListener("pageshow", ({ persisted }) => persisted && findLatest());
if (location.hash.startsWith(FROM)) takeFromSender();
findLatest();
