// Added to each page before it loads. Times are taken in the page, so the driver adds nothing.

/** Resolves with the time at which results have caught up and been laid out. */
function settled() {
  return new Promise((resolve, reject) => {
    const observer = new MutationObserver(() => {
      const { state } = document.documentElement.dataset;
      if (state !== "ready" && state !== "error") return;
      observer.disconnect();
      document.body.getBoundingClientRect();
      if (state === "ready") resolve(performance.now());
      else reject(new Error(document.querySelector("[role=alert]").innerText));
    });
    observer.observe(document, { subtree: true, attributeFilter: ["data-state"] });
  });
}

globalThis.stopwatch = {
  ready: settled(),

  /** Milliseconds from the next event of this type until the results are laid out. */
  arm(type) {
    this.elapsed = new Promise((resolve) => {
      const time = (event) => resolve(settled().then((end) => end - event.timeStamp));
      addEventListener(type, time, { capture: true, once: true });
    });
  },

  /**
   * One step in each of a run of frames, as in a drag across the middle of the slider.
   * Each is timed until its figures are laid out, and until any slower intervals have followed.
   */
  async drag(steps) {
    const { exchange } = await import(document.querySelector("script[src$='/page.js']").src);
    const slider = document.getElementById("slider");
    const times = [];
    for (let step = 0; step < steps; step++) {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 20)));
      // Jumps of a twentieth change the counts on twenty rows too.
      slider.value = Math.round(slider.max * (0.2 + 0.05 * (step % 13)));
      this.arm("input");
      const event = new Event("input", { bubbles: true });
      const answered = new Promise((resolve) => {
        exchange.addEventListener("answer", resolve, { once: true });
      });
      slider.dispatchEvent(event);
      await answered;
      document.body.getBoundingClientRect();
      times.push([performance.now() - event.timeStamp, await this.elapsed]);
    }
    return times;
  },
};
