// Describes a chart to Python as it is shown, and makes a picture of the SVG that comes back.

import { exchange } from "../page.js";
import { figureOf, headingOf, titleOf } from "./export-buttons.js";

const STYLES = `fill fill-opacity stroke stroke-opacity stroke-width stroke-dasharray stroke-linecap
  stroke-linejoin opacity font-size font-weight text-anchor dominant-baseline`.split(/\s+/);
const SVG = "http://www.w3.org/2000/svg";

export function svgFile(chart) {
  return exchange.act("export_figure", onWhitePaper(() => describe(chart)));
}

export async function pngFile(chart) {
  const title = titleOf(chart);
  const svg = await svgFile(chart);
  if (!svg) return null;
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg.text], { type: svg.type }));
  await image.decode();
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = svg.pixels;
  canvas.getContext("2d").drawImage(image, 0, 0, ...svg.pixels);
  URL.revokeObjectURL(image.src);
  return exchange.act("export_png", { title, base64: canvas.toDataURL().split(",")[1] });
}

/** The page is never painted in between, so a dark one does not flash. */
function onWhitePaper(read) {
  const { style } = document.querySelector(".results");
  style.colorScheme = "light";
  style.setProperty("--paper", "white");
  try {
    return read();
  } finally {
    style.cssText = "";
  }
}

function describe(chart) {
  const figure = figureOf(chart);
  const panels = [];
  for (const svg of figure.querySelectorAll("svg[role=img], svg.overlay, svg.scale")) {
    if (!svg.matches(".overlay")) panels.push([]);
    panels.at(-1).push(styled(svg).outerHTML);
  }
  const heading = headingOf(chart);
  return {
    title: titleOf(chart),
    aside: heading
      ? heading.parentElement.querySelector(".caption > p")?.textContent ?? ""
      : sliderReading(),
    description: chart.ariaLabel,
    panels,
    key: [...keyOf(figure), ...markerKey(figure)],
  };
}

/** A key stands inside its figure, after it, or after the row of figures that share it. */
function keyOf(figure) {
  const after = [figure, figure.closest(".figures")].map((one) => one?.nextElementSibling);
  const items = [figure, ...after.filter((one) => one && !one.querySelector("[role=img]"))]
    .map((place) => [...place.querySelectorAll("li:has(> svg)")])
    .find((found) => found.length) ?? [];
  const meaning = (item) =>
    item.querySelector("path.cut") && sliderReading() ||
    [...item.childNodes].map((node) => node.textContent).join(" ");
  return items.map((item) => [styled(item.querySelector("svg")).outerHTML, meaning(item)]);
}

/** On the page the slider explains the marker. In a file, the key must. */
function markerKey(figure) {
  const marker = figure.querySelector(".overlay circle.marker");
  if (!marker || !sliderReading()) return [];
  const sample = document.createElementNS(SVG, "svg");
  sample.setAttribute(
    "viewBox",
    `${marker.cx.baseVal.value - 7} ${marker.cy.baseVal.value - 7} 14 14`,
  );
  sample.append(styled(marker));
  return [[sample.outerHTML, sliderReading()]];
}

function sliderReading() {
  const field = document.querySelector(".slider-row input[type=text]");
  return field ? `${field.labels[0].textContent} ${field.value}` : "";
}

/** A copy in which every mark carries its style. */
function styled(original) {
  const copy = original.cloneNode(true);
  const marks = (root) => [root, ...root.querySelectorAll("*")];
  const copies = marks(copy);
  for (const [index, mark] of marks(original).entries()) {
    const style = getComputedStyle(mark);
    if (style.display === "none") copies[index].remove();
    for (const name of STYLES) copies[index].setAttribute(name, style.getPropertyValue(name));
  }
  // It is the page that fades a result while the next is computed.
  copy.removeAttribute("opacity");
  if (original.matches("svg:not([viewBox])")) {
    copy.setAttribute("viewBox", `0 0 ${original.clientWidth} ${original.clientHeight}`);
  }
  return copy;
}
