// The menu that exports a chart, table or card, and the buttons that save a tab's own files.

import { copyFile, saveFile } from "../files.js";
import { exchange } from "../page.js";

const EDGE = 4;
const menu = document.getElementById("export-menu");
const items = () => [...menu.querySelectorAll("[role=menuitem]:not([hidden])")];
// The Export button for which the menu is open.
let opener = null;

function openMenu(button) {
  opener = button;
  for (const item of menu.children) item.hidden = item.dataset.kind !== button.dataset.kind;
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

async function exportAs(button, format) {
  const region = button.closest("[data-region]");
  const part = Number(button.dataset.exports);
  const { title } = region.querySelector(`[data-part="${part}"]`).dataset;
  const printed = exchange.act("export_part", { region: region.dataset.region, part, format });
  const file = format === "png" ? printed.then((svg) => svg && pngOf(svg, title)) : printed;
  if (!["svg", "png", "csv"].includes(format)) copyFile(file, { asHtml: format === "word" });
  else if (await file) saveFile(await file);
}

/** Only the browser can draw an SVG file. Python then marks the picture with its resolution. */
async function pngOf(svg, title) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg.text], { type: svg.type }));
  await image.decode();
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = svg.pixels;
  canvas.getContext("2d").drawImage(image, 0, 0, ...svg.pixels);
  URL.revokeObjectURL(image.src);
  return exchange.act("export_png", { title, base64: canvas.toDataURL().split(",")[1] });
}

document.addEventListener("click", async ({ target }) => {
  const wasOpenFor = opener;
  if (opener) closeMenu();
  if (target.dataset.format && wasOpenFor?.isConnected) {
    return exportAs(wasOpenFor, target.dataset.format);
  }
  const button = target.closest("[data-exports]");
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
