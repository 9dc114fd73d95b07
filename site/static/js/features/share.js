// Makes a link to the data and settings, when asked.

import { config, exchange, inputChanges, settings, source } from "../page.js";
import { usesTable } from "../undo.js";

const element = (id) => document.getElementById(id);
const address = element("share-address");
const copy = element("share-copy");
let changes = 0;

function show({ fragment = "", sentence = "" }) {
  element("share-sentence").textContent = sentence;
  element("share-link").hidden = !fragment;
  address.value = fragment && new URL(`#${fragment}`, location.origin + location.pathname);
  copy.textContent = copy.dataset.copy;
}

element("share").addEventListener("click", async () => {
  // A table that is out of sight, behind typed counts, must not travel unnoticed.
  const about = usesTable(settings.values)
    ? { file: source.held?.name }
    : { unused: config.ofData };
  const before = changes;
  const made = await exchange.act("share", about);
  if (changes !== before) return;
  show(made ?? {});
  if (made?.fragment && document.activeElement === element("share")) address.focus();
  element("share-made").scrollIntoView({ block: "nearest" });
});

address.addEventListener("focus", () => {
  address.select();
  address.scrollLeft = 0;
});

copy.addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(address.value);
    copy.textContent = copy.dataset.copied;
  } catch {
    address.focus(); // The browser keeps its clipboard to itself; the link is left selected.
  }
});

// A link to an earlier input must not be taken for one to this.
inputChanges.addEventListener("change", () => {
  changes++;
  if (element("share-sentence").textContent) show({});
});

// A frame is too small for the site's other pages.
if (document.documentElement.classList.contains("embedded")) {
  document.addEventListener("click", ({ target }) => {
    target.closest("a[href]:not([href^='#'])")?.setAttribute("target", "_blank");
  });
}
