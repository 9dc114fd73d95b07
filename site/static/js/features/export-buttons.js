// Gives every chart, table and card a button that exports it.
// The buttons live in shadow roots, where the patching of regions neither sees nor removes them.

const EXPORTABLE = "[data-part]";

const results = document.querySelector(".results");
const template = document.getElementById("export-button");
const buttons = new Map();
const resizes = new ResizeObserver(placeButtons);

export function kindOf(element) {
  return element.matches(".card") ? "card" : element.matches("table") ? "table" : "figure";
}

/** The button that an event came from, and what it exports. */
export function exportAt(event) {
  const path = event.composedPath();
  const [element, { button } = {}] = [...buttons].find(([, one]) => path.includes(one.button)) ??
    [];
  return element && { element, button };
}

function addButtons() {
  const wanted = new Set(results.querySelectorAll(EXPORTABLE));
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
    const label = `${button.title}: ${element.dataset.title}`;
    if (button.ariaLabel !== label) button.ariaLabel = label;
  }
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
}).observe(results, { subtree: true, childList: true, attributeFilter: ["data-title"] });
addButtons();
