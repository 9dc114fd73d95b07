// Says so when the page cannot run: the browser lacks something, or a script of ours has failed.
// It is a classic script in old syntax, and comes first, so that it runs where the others do not.
//
// It then sets `html[data-cannot-run]` to "unsupported" or "script", which hides the results and
// keeps the engine from starting. The event "cannot-run" carries that word to and from the engine.

(function () {
  "use strict";

  const html = document.documentElement;
  const ourScripts = document.currentScript.src.replace(/early\/[^/]*$/, "");

  function isSupported() {
    return "noModule" in document.createElement("script") &&
      typeof Worker === "function" &&
      typeof WebAssembly === "object" &&
      typeof WebAssembly.Tag === "function" && // Python is compiled with exception handling.
      typeof DecompressionStream === "function" &&
      typeof MathMLElement === "function"; // Without it a fraction reads as a product.
  }

  function giveUp(kind) {
    if (html.dataset.cannotRun) return;
    html.dataset.cannotRun = kind;
    html.dataset.state = "error";
    dispatchEvent(new CustomEvent("cannot-run", { detail: kind }));
    if (document.readyState === "loading") document.addEventListener("readystatechange", explain);
    else explain();
  }

  function explain() {
    const message = document.getElementById("fault-" + html.dataset.cannotRun);
    document.getElementById("fault").innerHTML = message.innerHTML;
    // A demonstration keeps its first picture, so its controls must stay where they began.
    const controls = document.querySelectorAll(".demo-controls input, .demo-controls button");
    Array.prototype.forEach.call(controls, function (control) {
      if (control.type === "range") control.value = control.defaultValue;
      control.disabled = true;
    });
  }

  // Browser extensions raise errors too. And once the page runs, it reports its own faults.
  function failedIn(source) {
    const isStarting = html.dataset.state === "loading" || document.readyState !== "complete";
    if (isStarting && String(source).indexOf(ourScripts) >= 0) giveUp("script");
  }

  // A script that could not be fetched tells only its element, so the event is caught on its way.
  addEventListener("error", function (event) {
    failedIn(event.target.tagName === "SCRIPT" ? event.target.src : event.filename);
  }, true);
  addEventListener("unhandledrejection", function (event) {
    failedIn(event.reason && event.reason.stack);
  });
  addEventListener("cannot-run", function (event) {
    giveUp(event.detail);
  });

  html.classList.add("scripted");
  if (!isSupported()) giveUp("unsupported");
})();
