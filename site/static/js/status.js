// Shows how the results stand to the input: the state, progress, and faults.

// Work that ends sooner than this is over before a progress bar could be read.
const PATIENCE_MS = 300;

const element = (id) => document.getElementById(id);
const main = element("main");
const text = element("progress-text");
const bar = element("progress-bar");
const work = element("long-work");
let slowTimer;
let slidingTimer;
let workTimer;
let shownState = document.documentElement.dataset.state;

/**
 * `loading`, `busy`, `ready` or `error`; or `finishing`, while only long work is outstanding.
 * To other programs that is `busy` too, but nothing dims for it.
 */
export function showState(state) {
  if (shownState === state) return;
  if (shownState === "error") element("fault").replaceChildren();
  shownState = state;
  document.documentElement.dataset.state = state === "finishing" ? "busy" : state;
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

/** Results of another table are hidden, and not only dimmed, while the answer is awaited. */
export function showOtherTable(isOther) {
  main.classList.toggle("other-table", isOther);
}

export function showProgress(sentence, fraction) {
  if (sentence) text.textContent = sentence;
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.value = fraction;
}

/** Long work is `running`, `paused` or `none`. */
export function showWork(standing) {
  if (work.dataset.standing === standing) return;
  work.dataset.standing = standing;
  clearTimeout(workTimer);
  const { dataset } = element("pause");
  element("pause").textContent = standing === "paused" ? dataset.resume : dataset.stop;
  const sentence = element("long-work-text");
  sentence.textContent = sentence.dataset[standing] ?? "";
  if (standing === "running") workTimer = setTimeout(() => work.hidden = false, 3 * PATIENCE_MS);
  else work.hidden = standing === "none";
  if (standing === "none") showWorkDone({});
  if (standing === "paused") element("long-work-left").textContent = "";
}

/** The bar is indeterminate until Python can tell how long the work takes. */
export function showWorkDone({ done = 0, left = "" }) {
  if (!done) element("long-work-bar").removeAttribute("value");
  else element("long-work-bar").value = done;
  element("long-work-left").textContent = left;
}

export function listenForPause(setPaused) {
  element("pause").addEventListener("click", () => setPaused(work.dataset.standing !== "paused"));
}

export function showFault(kind) {
  showState("error");
  element("fault").replaceChildren(element(`fault-${kind}`).content.cloneNode(true));
}

/** While the slider moves, the stylesheet puts off laying out the working that is out of view. */
export function showSliding() {
  main.classList.toggle("sliding", true);
  clearTimeout(slidingTimer);
  slidingTimer = setTimeout(() => main.classList.remove("sliding"), PATIENCE_MS);
}
