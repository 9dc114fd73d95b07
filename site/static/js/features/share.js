// Makes a link to the data and settings when asked, and shows it as a QR code if it is short enough.

import { config, exchange, inputChanges, settings, source } from "../page.js";
import { isFramed } from "../session.js";
import { usesTable } from "../undo.js";

const element = (id) => document.getElementById(id);
const address = element("share-address");
const copy = element("share-copy");
const dialog = element("qr-dialog");
let changes = 0;

function showLink({ fragment = "", sentence = "" }) {
  element("share-sentence").textContent = element("qr-holds").textContent = sentence;
  element("share-link").hidden = !fragment;
  address.value = fragment && new URL(`#${fragment}`, location.origin + location.pathname);
  copy.textContent = copy.dataset.copy;
  showCode({});
}

function showCode({ image, sentence = "" }) {
  element("qr-sentence").textContent = element("qr-missing").textContent = sentence;
  element("qr-small").hidden = element("qr-large").hidden = !image;
  for (const frame of document.querySelectorAll(".qr-code")) {
    frame.replaceChildren();
    if (image) frame.append(Object.assign(new Image(), { src: image, alt: frame.dataset.name }));
  }
}

/** Python's answer, or null if the input was refused or has changed meanwhile. */
async function ask(action, about) {
  const before = changes;
  const answer = await exchange.act(action, about);
  return changes === before ? answer : null;
}

/** Gives whether there is an answer to show. */
async function makeLink() {
  // A table that is out of sight, behind typed counts, must not travel unnoticed.
  const about = usesTable(settings.values)
    ? { file: source.held?.name }
    : { unused: config.ofData };
  const made = await ask("share", about);
  showLink(made ?? {});
  return Boolean(made);
}

/** Gives whether there is a code to show, or a reason why there is none. */
async function makeCode() {
  const made = address.value ? await ask("qr_code", { address: address.value }) : {};
  showCode(made ?? {});
  return Boolean(made);
}

export async function showLargeCode() {
  if (await makeLink() && await makeCode() && !dialog.open) dialog.showModal();
}

element("share").addEventListener("click", async () => {
  if (!await makeLink()) return;
  if (address.value && document.activeElement === element("share")) address.focus();
  element("share-made").scrollIntoView({ block: "nearest" });
  await makeCode();
  element("share-made").scrollIntoView({ block: "nearest" });
});

element("qr-enlarge").addEventListener("click", () => dialog.showModal());
dialog.addEventListener("click", ({ target }) => target.closest("button, img") && dialog.close());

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
  if (element("share-sentence").textContent) showLink({});
});

// A frame is too small for the site's other pages.
if (isFramed) {
  document.addEventListener("click", ({ target }) => {
    target.closest("a[href]:not([href^='#'])")?.setAttribute("target", "_blank");
  });
}
