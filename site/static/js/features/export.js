// The menu that exports a chart, table or card, and the buttons that save a tab's own files.

import { copyFile, saveFile } from "../files.js";
import { exchange } from "../page.js";
import { exportAt, kindOf } from "./export-buttons.js";

const EDGE = 4;
const menu = document.getElementById("export-menu");
const items = () => [...menu.querySelectorAll("[role=menuitem]:not([hidden])")];
// What the menu is open for.
let chosen = null;

function openMenu({ element, button }) {
  chosen = { element, button };
  for (const item of menu.children) item.hidden = item.dataset.kind !== kindOf(element);
  button.ariaExpanded = "true";
  menu.showPopover();
  placeMenu();
  items()[0].focus({ preventScroll: true });
}

function placeMenu() {
  const { top, right, bottom } = chosen.button.getBoundingClientRect();
  const fitsBelow = bottom + menu.offsetHeight + EDGE < innerHeight;
  menu.style.left = `${Math.max(EDGE, right - menu.offsetWidth)}px`;
  menu.style.top = `${fitsBelow ? bottom : top - menu.offsetHeight}px`;
}

function closeMenu() {
  chosen.button.focus({ preventScroll: true });
  menu.hidePopover();
}

async function exportAs(element, format) {
  const { region } = element.closest("[data-region]").dataset;
  const { part, title } = element.dataset;
  const printed = exchange.act("export_part", { region, part: Number(part), format });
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

let wasOpenFor = null;
document.addEventListener("pointerdown", () => wasOpenFor = chosen?.button);

document.addEventListener("click", async (event) => {
  const asked = exportAt(event);
  // A second press on the same button has just closed the menu.
  if (asked && !(event.detail && asked.button === wasOpenFor)) return openMenu(asked);
  const name = event.target.closest("[data-export]")?.dataset.export;
  const file = name && await exchange.act("export", { name });
  if (file) saveFile(file);
});

menu.addEventListener("click", ({ target }) => {
  if (!target.dataset.format) return;
  const { element } = chosen;
  closeMenu();
  if (element.isConnected) exportAs(element, target.dataset.format);
});

menu.addEventListener("keydown", (event) => {
  if (event.key === "Tab" || event.key === "Escape") return closeMenu();
  const at = items().indexOf(event.target);
  const next = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  items().at(next % items().length).focus();
});

menu.addEventListener("beforetoggle", ({ newState }) => {
  if (newState === "open") return;
  chosen.button.ariaExpanded = "false";
  chosen = null;
});

for (const type of ["scroll", "resize"]) {
  addEventListener(type, () => chosen && placeMenu(), { passive: true });
}
