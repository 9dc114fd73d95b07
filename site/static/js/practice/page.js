// The practice page. Every control only changes the address, and the page shows what that says.

import { ProblemSet } from "./problem-set.js";
import { ask, onRetry, warmUp } from "./python.js";

const FEW_TOPICS = 3;
const USUAL_EACH = 4;

const element = (id) => document.getElementById(id);
const main = element("main");
const choice = element("choice");
const section = main.querySelector(".problem-set");
const problems = new ProblemSet(section);
const topicBoxes = [...choice.elements.topics];
const languageLink = document.querySelector("a.language");
const otherLanguage = languageLink.href;
const title = document.title;
const stored = new Map([...main.querySelectorAll("template[data-fragment]")].map((template) => [
  template.dataset.fragment,
  { ...JSON.parse(template.dataset.drawn), html: template.innerHTML },
]));

// The address of the set that was last shown, in its parts.
let address = stored.get("").address;
// The address that the controls wrote last, until it is shown.
let chosen = null;
let hasChosenCount = false;

const fragment = () => location.hash.slice(1);

async function show() {
  const asked = fragment();
  languageLink.href = otherLanguage + location.hash;
  const isRunning = ["ready", "busy"].includes(document.documentElement.dataset.state);
  if (!stored.has(asked) && !isRunning) showView("waiting");
  const drawn = stored.get(asked) ?? await ask({ address: asked });
  if (asked !== fragment()) return;
  if (!drawn) return showView("none");
  element("choose").hidden = false;
  if (drawn.refusal) {
    element("bad-reason").textContent = drawn.refusal;
    return showView("refused");
  }
  // The set that the page came with may have been typed in already.
  if (section.dataset.address !== drawn.fragment) element("problems").innerHTML = drawn.html;
  section.dataset.address = drawn.fragment;
  address = drawn.address;
  element("set-name").textContent = drawn.name;
  showControls(asked);
  showView(address.sheet ? "sheets" : "problems");
  // Browsers name a PDF after the title.
  const sheet = section.querySelector(".sheet h2")?.textContent;
  document.title = sheet ? `${sheet} · ${address.seed}` : title;
  problems.restore();
  warmUp();
}

function showView(view) {
  main.dataset.view = view;
  element("bad-address").hidden = view !== "refused";
  if (view === "refused") element("choose").open = true;
}

function showControls(asked) {
  // Controls that wrote the address may already hold the next choice.
  if (asked !== chosen) {
    for (const box of topicBoxes) box.checked = address.topics.includes(box.value);
    choice.elements.each.value = address.each;
  }
  if (asked !== chosen || document.activeElement !== choice.elements.seed) {
    choice.elements.seed.value = address.seed;
  }
  chosen = null;
  element("link").value = new URL(`#${written({ ...address, sheet: "" })}`, location.href);
  element("copied").textContent = "";
  if (address.sheet) {
    element("variants").value = address.variants;
    element("teacher").open = true;
  }
}

const freshSeed = () => String(10_000 + Math.floor(Math.random() * 90_000));
const ticked = () => topicBoxes.filter(({ checked }) => checked).map(({ value }) => value);

/** The address that the controls describe, with some parts changed. Python refuses a wrong one. */
function written(changes) {
  const controls = {
    seed: choice.elements.seed.value.trim().replace(/\s+/g, "-") || freshSeed(),
    topics: ticked().length ? ticked() : address.topics,
    each: choice.elements.each.value,
  };
  const { seed, topics, each, variant, sheet } = { ...address, ...controls, ...changes };
  const parts = [`seed=${encodeURIComponent(seed)}`, `topics=${topics}`, `each=${each}`];
  if (sheet) parts.push(`sheet=${sheet}`, `variants=${element("variants").value}`);
  else if (variant !== "A") parts.push(`variant=${variant}`);
  return parts.join("&");
}

function go(changes) {
  location.hash = written(changes);
}

// A choice applies at once, but Back need not undo each tick.
function applyChoice() {
  topicBoxes[0].setCustomValidity("");
  if (!ticked().length) return;
  chosen = written({});
  location.replace(`#${chosen}`);
}

function topicsChanged() {
  // One problem each suits a review of the whole course, but not a lesson or two.
  const isFew = ticked().length > 0 && ticked().length <= FEW_TOPICS;
  if (isFew && !hasChosenCount && address.each === 1) choice.elements.each.value = USUAL_EACH;
  applyChoice();
}

function tickAll(checked) {
  for (const box of topicBoxes) box.checked = checked;
  topicsChanged();
}

choice.addEventListener("change", ({ target }) => {
  hasChosenCount ||= target.name === "each";
  if (target.name === "topics") topicsChanged();
  else applyChoice();
});
choice.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!ticked().length) {
    topicBoxes[0].setCustomValidity(choice.querySelector(".topics").dataset.none);
    return topicBoxes[0].reportValidity();
  }
  applyChoice();
  element("choose").open = false;
  element("choose").querySelector("summary").focus();
});
element("all-topics").addEventListener("click", () => tickAll(true));
element("no-topics").addEventListener("click", () => tickAll(false));
element("fresh").addEventListener("click", () => go({ seed: freshSeed(), variant: "A" }));
element("clear-answers").addEventListener("click", () => problems.clear());
element("print").addEventListener("click", () => print());
element("variants").addEventListener("change", () => address.sheet && go({}));
for (const button of main.querySelectorAll("[data-sheet]")) {
  button.addEventListener("click", () => {
    go({ sheet: button.dataset.sheet });
    element("set-name").focus();
  });
}
element("copy").addEventListener("click", async () => {
  // Where the browser withholds its clipboard, the link is at least selected.
  element("link").select();
  const copying = navigator.clipboard?.writeText(element("link").value);
  if (await copying?.then(() => true, () => false)) {
    element("copied").textContent = element("copied").dataset.text;
  }
});
// Following this link would replace the set in the address.
document.querySelector("a.skip").addEventListener("click", (event) => {
  event.preventDefault();
  main.focus();
});

// Someone who writes an address by hand may well start its parts with a question mark.
if (!location.hash && /[?&](seed|topics)=/.test(location.search)) {
  history.replaceState(null, "", `${location.pathname}#${location.search.slice(1)}`);
}
// Until the link has been read, the controls do not describe it.
element("choose").hidden = !stored.has(fragment());
addEventListener("hashchange", show);
onRetry(show);
show();
