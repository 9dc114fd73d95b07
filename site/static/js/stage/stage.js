// The projector mode's controls: its buttons, a keyboard's keys and a clicker's.

import { showLargeCode } from "../features/share.js";
import { exchange, source } from "../page.js";
import { allHidden, choices, choose, putAway } from "./choices.js";
import { keepFitted } from "./fit.js";
import * as reveal from "./reveal.js";

const element = (id) => document.getElementById(id);
const [main, stage, dialog] = ["main", "stage", "stage-dialog"].map(element);
// It holds the focus while no control does.
const bar = stage.querySelector(".stage-bar");
// The function that leaves the mode, while it is on.
let leave = null;

const COMMANDS = {
  "next": reveal.next,
  "previous": reveal.previous,
  "reveal-all": reveal.revealAll,
  "hide-all": reveal.hideAll,
  "counts": reveal.toggleCounts,
  "next-row": () => reveal.turnRow(1),
  "previous-row": () => reveal.turnRow(-1),
  "slider-up": () => stepSlider(1),
  "slider-down": () => stepSlider(-1),
  "choose": () => dialog.showModal(),
  "qr-code": showLargeCode,
  "full-screen": toggleFullScreen,
  "leave": () => leave(),
};
// A clicker sends one of the first two pairs, or the arrows up and down.
const KEYS = {
  "PageDown": "next",
  "PageUp": "previous",
  "ArrowRight": "next",
  "ArrowLeft": "previous",
  "ArrowDown": "next",
  "ArrowUp": "previous",
  " ": "next",
  "a": "reveal-all",
  "h": "hide-all",
  "m": "counts",
  "+": "slider-up",
  "=": "slider-up",
  "-": "slider-down",
  "c": "choose",
  "q": "qr-code",
  "f": "full-screen",
  "Escape": "leave",
};

export function open(leaveMode) {
  if (leave) return;
  leave = leaveMode;
  choose();
  bar.focus();
}

/** Gives whether the mode was on. */
export function close() {
  if (!leave) return false;
  leave = null;
  main.classList.remove("stage-drawn");
  for (const shown of document.querySelectorAll("dialog[open]")) shown.close();
  if (document.fullscreenElement) document.exitFullscreen();
  putAway();
  return true;
}

function stepSlider(by) {
  const slider = element("slider");
  slider?.stepUp(by);
  slider?.dispatchEvent(new Event("input", { bubbles: true }));
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

/** Whether the control that has the focus has a use of its own for the key. */
function isTakenBy(control, key) {
  if (["PageDown", "PageUp", "Escape"].includes(key)) return false;
  if (control.id === "slider") return key.startsWith("Arrow");
  return control.matches(key === " " ? "input, select, button" : "input, select");
}

function takeChoice(control) {
  const { choice } = control.dataset;
  if (choice === "cards") {
    const others = (choices.cards ?? reveal.chosenCards()).filter((key) => key !== control.value);
    choose({
      cards: control.checked ? [...others, control.value] : others,
      revealed: choices.revealed.filter((key) => key !== control.value),
    });
  } else if (choice === "startsWithoutCounts") {
    choices.startsWithoutCounts = control.checked;
    choose(allHidden());
  } else if (choice) {
    // The other side is fixed too, or Python would fill it with the first picture that is free.
    const menus = [...dialog.querySelectorAll("select[data-choice]")];
    choose(Object.fromEntries(menus.map((menu) => [menu.dataset.choice, menu.value])));
  }
}

function showChoices() {
  for (const control of dialog.querySelectorAll("[data-choice]")) {
    const { choice } = control.dataset;
    if (choice === "cards") control.checked = control.defaultChecked;
    else if (choice === "startsWithoutCounts") control.checked = choices.startsWithoutCounts;
    else control.value = control.querySelector("[selected]").value;
  }
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.isComposing);
  if (!leave || !isPlain || document.querySelector("dialog[open]")) return;
  if (isTakenBy(target, key)) return;
  const command = KEYS[key.length === 1 ? key.toLowerCase() : key];
  const card = /^[1-9]$/.test(key) && reveal.cardsInView()[key - 1];
  if (!command && !card) return;
  event.preventDefault();
  if (card) reveal.toggleCard(card);
  else COMMANDS[command]();
});

stage.addEventListener("click", ({ target, detail: clicks }) => {
  if (target.closest(".field, dialog")) return;
  // After a click of the mouse, the space bar must not press that button again.
  if (clicks) bar.focus();
  const command = target.closest("[data-command]")?.dataset.command;
  const card = target.closest("[data-card]")?.dataset.card;
  if (command) COMMANDS[command]();
  else if (card) reveal.toggleCard(card);
  else if (target.closest(".matrix, .heat")) reveal.toggleCounts();
});

// Once the mouse has let go of the slider, a clicker's arrows must not move it.
main.addEventListener("pointerup", ({ target }) => {
  if (leave && target.id === "slider") bar.focus();
});

dialog.addEventListener("input", ({ target }) => takeChoice(target));
dialog.addEventListener("click", ({ target }) => target.id === "stage-done" && dialog.close());

// A file that is dropped on the stage is a new exercise.
source.addEventListener("change", () => leave && reveal.hideAll());
exchange.addEventListener("answer", () => {
  if (!leave || main.dataset.results !== "current") return;
  // Until now the slider's picture was the calculator's own, which gives the counts.
  main.classList.add("stage-drawn");
  for (const side of ["left", "right"]) {
    const picture = stage.querySelector(`[data-region=stage-${side}]`);
    main.classList.toggle(`without-${side}`, !picture.firstChild);
  }
  showChoices();
  fitAll();
});

stage.querySelector("[data-command=full-screen]").hidden = !document.fullscreenEnabled;
const fitAll = keepFitted(stage);
