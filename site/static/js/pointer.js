// What pointing does: a card lights the cells it uses, and a chart shows its nearest reading.

const main = document.getElementById("main");
const label = document.getElementById("reading");
let parsed = { text: "", readings: [] };

export function followPointer() {
  for (const type of ["pointerover", "focusin"]) main.addEventListener(type, lightCells);
  // A touch that turns into scrolling was not pointing at anything.
  for (const type of ["pointercancel", "mouseleave"]) {
    main.addEventListener(type, () => lightCells({ target: main }));
  }
  main.addEventListener("pointermove", showReading);
  main.addEventListener("pointerdown", showReading);
  addEventListener("scroll", () => label.hidden = true, { passive: true });
}

function lightCells({ target }) {
  const cells = target.closest("[data-cells]")?.dataset.cells ?? "";
  if (cells !== (main.dataset.lit ?? "")) main.dataset.lit = cells;
}

function showReading({ target, clientX, clientY }) {
  const chart = target.closest("[data-readings]");
  const readings = chart ? readingsOf(chart) : [];
  if (label.hidden !== !readings.length) label.hidden = !readings.length;
  if (!readings.length) return;
  const toScreen = chart.getScreenCTM();
  const pointer = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
  const distance = ([x, y]) => Math.hypot(x - pointer.x, y - pointer.y);
  const [x, y, text] = readings.reduce((a, b) => distance(b) < distance(a) ? b : a);
  const place = new DOMPoint(x, y).matrixTransform(toScreen);
  label.textContent = text;
  const room = document.documentElement.clientWidth - label.offsetWidth - 4;
  const left = Math.max(4, Math.min(place.x - label.offsetWidth / 2, room));
  label.style.left = `${left}px`;
  label.style.top = `${place.y}px`;
  label.style.setProperty("--pointing-at", `${place.x - left}px`);
}

function readingsOf({ dataset: { readings: text } }) {
  if (text !== parsed.text) parsed = { text, readings: JSON.parse(text) };
  return parsed.readings;
}
