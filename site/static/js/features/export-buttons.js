// Gives every chart, table and card a button, whatever drew it.
// The buttons live in shadow roots, where the patching of regions neither sees nor removes them.

const EXPORTABLE = ".card, table, svg[role=img]";
const FIGURE = ".figure, .keyed, figure, .pinned";

const results = document.querySelector(".results");
const template = document.getElementById("export-button");
const buttons = new Map();
const resizes = new ResizeObserver(placeButtons);

export function kindOf(element) {
  return element.matches(".card") ? "card" : element.matches("table") ? "table" : "figure";
}

/** What holds a chart together with its overlay, and any charts stacked under it. */
export function figureOf(chart) {
  return chart.closest(FIGURE) ?? chart.parentElement;
}

/** The heading that stands nearest before an element. */
export function headingOf(element) {
  const own = element.querySelector("h3, caption");
  if (own || element.closest(".pinned")) return own;
  const isBefore = (heading) =>
    element.compareDocumentPosition(heading) & Node.DOCUMENT_POSITION_PRECEDING;
  const headings = element.closest(".panel, .results").querySelectorAll("h2, h3, figcaption");
  return [...headings].findLast((heading) => isBefore(heading) && !heading.closest(".card"));
}

export function titleOf(element) {
  if (element.matches(".samples")) return template.dataset.samples;
  const heading = headingOf(element);
  const text = heading?.firstChild?.textContent ?? element.closest("[aria-label]").ariaLabel;
  // Such as the class that a curve is for.
  const part = element.closest("[data-region]")?.querySelector(":scope > .caption > h2");
  const isPart = part && part !== heading && kindOf(element) !== "card";
  return isPart ? `${text.trim()} · ${part.textContent}` : text.trim();
}

/** The button that an event came from, and what it exports. */
export function exportAt(event) {
  const path = event.composedPath();
  const [element, { button } = {}] = [...buttons].find(([, one]) => path.includes(one.button)) ??
    [];
  return element && { element, button };
}

function addButtons() {
  const wanted = new Set([...results.querySelectorAll(EXPORTABLE)].filter(standsAlone));
  for (const [element, { button, host }] of buttons) {
    if (wanted.has(element)) continue;
    button.remove();
    buttons.delete(element);
    resizes.unobserve(element);
    if (!host.isConnected) resizes.unobserve(host);
  }
  for (const element of wanted) {
    if (!buttons.has(element)) addButton(element);
    const { button } = buttons.get(element);
    const label = `${button.title}: ${titleOf(element)}`;
    if (button.ariaLabel !== label) button.ariaLabel = label;
  }
}

function standsAlone(element) {
  if (kindOf(element) !== "figure") return true;
  const first = figureOf(element).querySelector("svg[role=img]");
  return first === element && !element.closest("table, .card");
}

function addButton(element) {
  const isCard = kindOf(element) === "card";
  const host = isCard ? element : element.closest(":is(div, section):not(.scroller, .contents)");
  if (!host.shadowRoot) host.attachShadow({ mode: "open" }).append(document.createElement("slot"));
  const button = host.shadowRoot.appendChild(template.content.firstChild.cloneNode(true));
  buttons.set(element, { button, host });
  if (!isCard) { for (const box of [element, host]) resizes.observe(box); }
}

/** At the foot of a chart and the head of a table. The stylesheet places those of cards. */
function placeButtons() {
  const placed = [...buttons].filter(([element]) => kindOf(element) !== "card");
  const shown = placed.map(([element]) => element.checkVisibility());
  for (const [index, [, { button }]] of placed.entries()) {
    Object.assign(button.style, { translate: "", visibility: shown[index] ? "" : "hidden" });
  }
  const moves = placed.map(([element, { button }]) => {
    const from = button.getBoundingClientRect();
    const own = element.getBoundingClientRect();
    const port = element.closest(".scroller")?.getBoundingClientRect() ?? own;
    const down = kindOf(element) === "table"
      ? Math.max(own.top, port.top) + 3 - from.top
      : own.bottom - from.bottom;
    return [button, `${Math.min(own.right, port.right) - from.right}px ${down}px`];
  });
  for (const [button, move] of moves) button.style.translate = move;
}

// Moving the slider changes text and attributes. Only new elements call for another look.
const holdsExportable = (node) => node.matches?.(EXPORTABLE) || node.querySelector?.(EXPORTABLE);
new MutationObserver((records) => {
  const matters = ({ type, addedNodes, removedNodes }) =>
    type === "attributes" || [...addedNodes, ...removedNodes].some(holdsExportable);
  if (records.some(matters)) addButtons();
}).observe(results, { subtree: true, childList: true, attributeFilter: ["data-metric"] });
addButtons();
