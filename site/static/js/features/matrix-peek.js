// Shows a copy of the matrix while a card lights its cells and the matrix itself is out of view.

import { copyToShow } from "../copy.js";

const main = document.getElementById("main");
const peek = document.getElementById("matrix-peek");
const panel = document.getElementById("panel-metrics");

function isInView(matrix) {
  const { top, bottom } = matrix.tBodies[0].getBoundingClientRect();
  const covered = main.querySelector(".pinned")?.getBoundingClientRect().bottom ?? 0;
  return !panel.hidden && top >= Math.max(covered, 0) && bottom <= innerHeight;
}

function update() {
  const matrix = main.dataset.lit && panel.querySelector(".matrix");
  const isNeeded = Boolean(matrix) && !isInView(matrix);
  if (isNeeded) peek.replaceChildren(copyToShow(matrix));
  if (peek.hidden === isNeeded) peek.hidden = !isNeeded;
}

new MutationObserver(update).observe(main, { attributeFilter: ["data-lit"] });
new MutationObserver(update).observe(document.documentElement, { attributeFilter: ["data-state"] });
addEventListener("scroll", update, { passive: true });
