// Keeps the results up with the input. One request is in flight at a time and always carries the
// latest input, so answers arrive in order and a fast drag skips what it has outrun.

import { Engine, EngineFault } from "./engine.js";
import { keepOffline } from "./offline.js";
import { swapRegions } from "./regions.js";
import * as status from "./status.js";

export class Exchange {
  #config;
  #source;
  #settings;
  #engine = new Engine({
    onStartProgress: (fraction) => status.showProgress(null, fraction),
    onProgress: status.showProgress,
    onFault: (fault) => this.#fail(fault),
  });
  // What the running worker holds, or null if there is none.
  #worker = null;
  #asked = 0;
  #answered = -1;
  #running = false;
  #delay;
  #actions = [];
  #keptOffline = false;

  constructor(config, source, settings) {
    this.#config = config;
    this.#source = source;
    this.#settings = settings;
  }

  /** `delayMs` lets typing pause first, so that a half-typed line is not called an error. */
  inputChanged(delayMs = 0) {
    this.#asked++;
    if (!this.#worker) status.showResults("lagging");
    status.showState(this.#worker ? "busy" : "loading");
    clearTimeout(this.#delay);
    if (delayMs) this.#delay = setTimeout(() => this.run(), delayMs);
    else this.run();
  }

  /** Runs one of Python's `views.actions` on the latest input. Gives null if that is refused. */
  act(name, args = {}) {
    return new Promise((resolve) => {
      this.#actions.push({ request: { name, arguments: args }, resolve });
      this.inputChanged();
    });
  }

  async run() {
    if (this.#running) return;
    this.#running = true;
    try {
      if (!this.#worker) {
        await this.#engine.start();
        this.#worker = {};
        // An untouched page is up to date already, and its first request only warms Python up.
        status.showState(this.#asked ? "busy" : "ready");
      }
      while (this.#answered !== this.#asked || this.#actions.length) await this.#ask();
    } catch (fault) {
      this.#fail(fault);
    } finally {
      this.#running = false;
    }
  }

  cancel() {
    this.#engine.stop();
    this.#fail(new EngineFault("stopped"));
  }

  async #ask() {
    const worker = this.#worker;
    const everything = worker.version === undefined;
    let bytes;
    // Reading a file takes a moment, in which another may be chosen.
    while (worker.version !== this.#source.version) {
      worker.version = this.#source.version;
      ({ bytes, ...worker.data } = await this.#source.read(this.#config.mostBytes).catch(() => {
        throw new EngineFault("unreadable");
      }));
    }
    if (worker !== this.#worker) throw new EngineFault("stopped");
    const asked = this.#asked;
    const { calculator, language } = this.#config;
    const chosen = this.#settings.beginRequest();
    const request = { calculator, language, everything, ...worker.data, ...chosen };
    const [action] = this.#actions;
    request.action = action?.request;
    const answer = await this.#engine.call(request, bytes, { isFile: request.source === "file" });
    this.#answered = asked;
    this.#settings.endRequest(request, answer.settings);
    if (action) this.#actions.shift().resolve(answer.outcome);
    this.#show(answer, asked === this.#asked && !this.#actions.length);
  }

  #show({ regions, results, at_fault, outcome }, isLatest) {
    swapRegions(regions);
    this.#settings.show(at_fault);
    // Another file's results say nothing about this one, even marked as old.
    status.showResults(results === "stale" && this.#source.held ? "withheld" : results);
    if (isLatest) status.showState(results === "current" && outcome !== null ? "ready" : "error");
    else if (this.#worker.version === this.#source.version) status.expectAnswer(true);
    if (!this.#keptOffline) keepOffline();
    this.#keptOffline = true;
  }

  #fail(fault) {
    if (!(fault instanceof EngineFault)) console.error(fault);
    this.#engine.stop();
    this.#worker = null;
    for (const { resolve } of this.#actions.splice(0)) resolve(null);
    if (this.#answered !== this.#asked && this.#asked) status.showResults("stale");
    swapRegions({ "refusal": "", "stale-reason": "" });
    status.showFault(fault.kind ?? "crashed");
  }
}
