// Sends the requests of a page with practice problems to Python, one at a time.

import { Engine, EngineFault } from "../engine.js";
import { keepOffline } from "../offline.js";
import * as status from "../status.js";

// The page brings its own texts, so that other pages need not download them.
export const words = JSON.parse(document.querySelector("[data-words]").dataset.words);

const engine = new Engine({
  onStartProgress: (fraction) => status.showProgress(null, fraction),
  onFault: fail,
});
let queue = Promise.resolve();
let waiting = 0;
let isStarted = false;

/** Gives Python's answer, or null after a fault, which the page then shows. */
export function ask(request) {
  waiting++;
  status.showState(isStarted ? "busy" : "loading");
  document.getElementById("main").classList.toggle("starting", !isStarted);
  return queue = queue.then(async () => {
    try {
      const answer = await engine.call({ practice: { ...request, words } });
      if (!isStarted) keepOffline();
      isStarted = true;
      status.showState(waiting > 1 ? "busy" : "ready");
      return answer;
    } catch (fault) {
      fail(fault);
      return null;
    } finally {
      waiting--;
    }
  });
}

/** Starts Python and fetches its practice code, so that the first answer is marked at once. */
export function warmUp() {
  if (!isStarted && !waiting) ask({ address: "", answers: {} });
}

export function onRetry(retry) {
  document.getElementById("fault").addEventListener("click", ({ target }) => {
    if (target.id === "retry") retry();
  });
}

function fail(fault) {
  if (!(fault instanceof EngineFault)) console.error(fault);
  isStarted = false;
  status.showFault(fault.kind ?? "crashed");
  document.getElementById("alert").scrollIntoView({ block: "nearest" });
}

document.getElementById("cancel").addEventListener("click", () => engine.stop());
