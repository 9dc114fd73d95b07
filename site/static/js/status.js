// Shows how the results stand to the input: the state, progress, and faults.

// Work that ends sooner than this is over before a progress bar could be read.
const PATIENCE_MS = 300;

const element = (id) => document.getElementById(id);
const main = element("main");
const text = element("progress-text");
const bar = element("progress-bar");
let slowTimer;

/** `loading`, `busy`, `ready` or `error`. */
export function showState(state) {
  const { dataset } = document.documentElement;
  if (dataset.state === state) return;
  if (dataset.state === "error") element("fault").replaceChildren();
  dataset.state = state;
  main.classList.toggle("starting", state === "loading");
  if (state === "loading") showProgress(text.dataset.starting, 0);
  else if (text.textContent !== text.dataset.working) showProgress(text.dataset.working);
  expectAnswer(state === "busy");
}

/** Dims the results and offers to cancel, if no answer comes soon. */
export function expectAnswer(expected) {
  clearTimeout(slowTimer);
  main.classList.toggle("slow", false);
  if (expected) slowTimer = setTimeout(() => main.classList.add("slow"), PATIENCE_MS);
}

/** `current`; `lagging` while Python starts; `stale` after a refusal; or `withheld` altogether. */
export function showResults(standing) {
  if (main.dataset.results !== standing) main.dataset.results = standing;
}

export function showProgress(sentence, fraction) {
  if (sentence) text.textContent = sentence;
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.value = fraction;
}

export function showFault(kind) {
  showState("error");
  element("fault").replaceChildren(element(`fault-${kind}`).content.cloneNode(true));
}
