// Connects a demonstration's sliders and buttons to the exchange with Python.

import { Exchange } from "./exchange.js";
import { followPointer } from "./pointer.js";
import { Settings } from "./settings.js";

// A demonstration's data is in its Python module, so there is none to send.
const NO_SOURCE = { version: 0, isHomeExample: true, read: () => Promise.resolve({}) };

const main = document.getElementById("main");
const config = JSON.parse(main.dataset.page);
const settings = new Settings(config);
const exchange = new Exchange(config, NO_SOURCE, settings);
const sliders = [...main.querySelectorAll("input[type=range]")];

function set(changes) {
  settings.set(changes);
  settings.show();
  exchange.inputChanged();
}

function read(moved) {
  set(Object.fromEntries(moved.map(({ name, value }) => [name, value])));
}

main.addEventListener("input", ({ target }) => read([target]));

main.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.set) set(JSON.parse(button.dataset.set));
  else if (button?.dataset.step) {
    // Stepping the slider itself loses no click that comes before Python has answered.
    sliders[0].stepUp(Number(button.dataset.step));
    read(sliders);
  } else if (button?.id === "retry") exchange.inputChanged();
  else if (button?.id === "cancel") exchange.cancel();
});

// A pair has a cell on each of two charts, and pointing at one marks both.
main.addEventListener("pointerover", ({ target }) => {
  main.dataset.pair = target.getAttribute("class")?.match(/\bpair-(\d+)/)?.[1] ?? "";
});
main.addEventListener("pointerleave", () => main.dataset.pair = "");

followPointer();
main.classList.add("starting");

const movedEarly = sliders.filter((slider) => slider.value !== slider.defaultValue);
if (movedEarly.length) read(movedEarly);
else exchange.run();
