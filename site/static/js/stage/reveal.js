// Reveals and hides the values: the matrix's counts first if they are hidden, then card by card.

import { allHidden, choices, choose } from "./choices.js";

const region = document.querySelector("[data-region=stage-cards]");
const keysIn = (box) => [...box.querySelectorAll("[data-card]")].map((card) => card.dataset.card);
const isRevealed = (key) => choices.revealed.includes(key);
const rows = () => [...region.querySelectorAll(".stage-row")].map(keysIn);
const rowNumber = () => Math.max(Math.min(choices.row, rows().length - 1), 0);
const hasMatrix = () => Boolean(document.querySelector("[data-choice=startsWithoutCounts]"));

/** The keys of all chosen cards, in order. */
export const chosenCards = () => keysIn(region);
export const cardsInView = () => rows()[rowNumber()] ?? [];

export function toggleCard(key) {
  const others = choices.revealed.filter((other) => other !== key);
  choose({ revealed: isRevealed(key) ? others : [...others, key] });
}

export function toggleCounts() {
  if (hasMatrix()) choose({ countsHidden: !choices.countsHidden });
}

export function turnRow(by) {
  if (rowNumber() + by in rows()) choose({ row: rowNumber() + by });
}

export function next() {
  const key = cardsInView().find((one) => !isRevealed(one));
  if (choices.countsHidden) choose({ countsHidden: false });
  else if (key) toggleCard(key);
  else turnRow(1);
}

export function previous() {
  const key = cardsInView().findLast(isRevealed);
  if (key) toggleCard(key);
  else if (rowNumber() > 0) turnRow(-1);
  else if (choices.startsWithoutCounts) choose({ countsHidden: true });
}

export function revealAll() {
  choose({ revealed: chosenCards(), countsHidden: false });
}

export function hideAll() {
  choose(allHidden());
}
