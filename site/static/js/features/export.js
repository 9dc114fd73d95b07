// The Export buttons: a card's menu, the way to the dialog of a table or a figure, and the
// buttons that save a tab's own files.

import { copyFile, saveFile } from "../files.js";
import { exchange } from "../page.js";
import { showFault } from "../status.js";

const EDGE = 4;
const menu = document.getElementById("export-menu");
const items = () => [...menu.children];
// The Export button for which the menu is open.
let opener = null;

function openMenu(button) {
  opener = button;
  button.setAttribute("aria-expanded", "true");
  menu.hidden = false;
  placeMenu();
  items()[0].focus({ preventScroll: true });
}

function placeMenu() {
  const { top, right, bottom } = opener.getBoundingClientRect();
  const fitsBelow = bottom + menu.offsetHeight + EDGE < innerHeight;
  menu.style.left = `${Math.max(EDGE, right - menu.offsetWidth)}px`;
  menu.style.top = `${fitsBelow ? bottom : top - menu.offsetHeight}px`;
}

function closeMenu() {
  if (menu.contains(document.activeElement)) opener.focus({ preventScroll: true });
  opener.removeAttribute("aria-expanded");
  opener = null;
  menu.hidden = true;
}

/** How Python finds the card, table or figure of an Export button. */
function placeOf(button) {
  const { region } = button.closest("[data-region]").dataset;
  return { region, part: Number(button.dataset.exports) };
}

async function openDialog(button) {
  const dialog = await import("../export/dialog.js").catch(() => showFault("download"));
  dialog?.openFor(button, placeOf(button));
}

document.addEventListener("click", async ({ target }) => {
  const wasOpenFor = opener;
  if (opener) closeMenu();
  if (target.dataset.format && wasOpenFor?.isConnected) {
    const { format } = target.dataset;
    return copyFile(exchange.act("export_part", { ...placeOf(wasOpenFor), format }));
  }
  const button = target.closest("[data-exports]");
  if (button && button.dataset.kind !== "card") return openDialog(button);
  if (button && button !== wasOpenFor) return openMenu(button);
  const name = target.closest("[data-export]")?.dataset.export;
  const file = name && await exchange.act("export", { name });
  if (file) saveFile(file);
});

menu.addEventListener("keydown", (event) => {
  if (event.key === "Tab" || event.key === "Escape") return closeMenu();
  const at = items().indexOf(event.target);
  const next = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  items().at(next % items().length).focus();
});

for (const type of ["scroll", "resize"]) {
  addEventListener(type, () => opener && placeMenu(), { passive: true });
}
