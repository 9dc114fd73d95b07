// Keeps the results up with the input. One request is in flight at a time and always carries the
// latest input, so answers arrive in order and a fast drag skips what it has outrun.
// Long work, such as the bootstrap, goes in short steps whenever no input is waiting.

import { Engine, EngineFault } from "./engine.js";
import { keepingInPlace } from "./faulty-field.js";
import { keepOffline } from "./offline.js";
import { swapRegions } from "./regions.js";
import { Shell } from "./shell.js";
import { StoredStates } from "./states.js";
import * as status from "./status.js";

// Long work waits this long after an answer, so that a drag has Python to itself.
const WORK_DELAY_MS = 120;

/** Sends "answer" once the page shows one, and "note" when choices were dropped or carried over. */
export class Exchange extends EventTarget {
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
  // The number of the latest input, and of the one that was last answered.
  #asked = 0;
  #answered = -1;
  #running = false;
  #typingTimer = null;
  #workTimer;
  #actions = [];
  // Whether something shown awaits long work, and the version of the data for which it was stopped.
  #pending = false;
  #pausedFor = null;
  #keptOffline = false;
  // The `#table` whose results are on the page.
  #shownFor;
  #stored;
  #shell = new Shell();
  // Stored states fit only the page as it was built, so Python's first answer ends their use.
  #isAsBuilt = true;

  constructor(config, source, settings) {
    super();
    this.#config = config;
    this.#source = source;
    this.#settings = settings;
    this.#shownFor = this.#table;
    this.#stored = new StoredStates(config, () => this.#asked && this.#showStored());
    status.listenForPause((paused) => this.#pause(paused));
  }

  /** `delayMs` lets typing pause first, so that a half-typed line is not called an error. */
  inputChanged(delayMs = 0) {
    this.#asked++;
    status.showOtherTable(this.#showsOtherTable);
    if (!this.#worker && !this.#showStored()) status.showResults("lagging");
    status.showState(this.#worker ? "busy" : "loading");
    clearTimeout(this.#typingTimer);
    if (delayMs) this.#typingTimer = setTimeout(() => this.run(), delayMs);
    else this.run();
  }

  /**
   * Runs one of Python's `Actions` on the latest input, once the long work that it waits for
   * is done. Gives null if the input is refused or that work is stopped.
   */
  act(name, args = {}) {
    return new Promise((resolve) => {
      this.#actions.push({ request: { name, arguments: args }, resolve, waits: false });
      this.inputChanged();
    });
  }

  run() {
    this.#typingTimer = null;
    return this.#exclusively(async () => {
      if (!this.#worker) {
        await this.#engine.start();
        this.#worker = {};
        // An untouched page is up to date already, and its first request only warms Python up.
        status.showState(this.#asked ? "busy" : "ready");
      }
      while (this.#isBehind) await this.#ask(this.#actions.find(({ waits }) => !waits));
    });
  }

  cancel() {
    this.#engine.stop();
    this.#fail(new EngineFault("stopped"));
  }

  /** Shows the build's drawing of the present input, if there is one, and says whether. */
  #showStored() {
    const isExample = this.#isAsBuilt && this.#source.isHomeExample;
    const state = isExample && this.#stored.find(this.#settings);
    if (!state) return false;
    swapRegions(state.regions);
    this.#settings.set(state.settings);
    this.#settings.show();
    status.showResults("current");
    return true;
  }

  get #isBehind() {
    return this.#answered !== this.#asked || this.#actions.some(({ waits }) => !waits);
  }

  /** Tells one table from another, and from typed counts. An edit leaves it the same. */
  get #table() {
    return `${this.#source.serial} ${this.#settings.values.input ?? "table"}`;
  }

  get #showsOtherTable() {
    return this.#shownFor !== this.#table;
  }

  get #isPaused() {
    return this.#pausedFor === this.#source.version;
  }

  get #hasWork() {
    return this.#actions.length > 0 || (this.#pending && !this.#isPaused);
  }

  /** Runs `exchanges` unless others are running, and then starts whatever is still to do. */
  async #exclusively(exchanges) {
    if (this.#running) return;
    this.#running = true;
    clearTimeout(this.#workTimer);
    try {
      await exchanges();
    } catch (fault) {
      this.#fail(fault);
    } finally {
      this.#running = false;
    }
    if (!this.#worker) return;
    if (this.#isBehind && this.#typingTimer === null) this.run();
    else if (this.#hasWork) this.#workTimer = setTimeout(() => this.#work(), WORK_DELAY_MS);
  }

  #work() {
    return this.#exclusively(async () => {
      while (this.#hasWork && !this.#isBehind) await this.#ask(this.#actions[0], { work: true });
    });
  }

  #pause(paused) {
    this.#pausedFor = paused ? this.#source.version : null;
    for (const action of this.#actions.filter(({ waits }) => paused && waits)) {
      this.#settle(action, null);
    }
    this.inputChanged();
  }

  #settle(action, outcome) {
    this.#actions = this.#actions.filter((other) => other !== action);
    action.resolve(outcome);
  }

  async #ask(action, { work = false } = {}) {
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
    if (worker.fault) throw worker.fault;
    const asked = this.#asked;
    const table = this.#table;
    const { calculator, language } = this.#config;
    const chosen = this.#settings.beginRequest();
    const request = { calculator, language, everything, ...worker.data, ...chosen };
    Object.assign(request, { action: action?.request, work, paused: this.#isPaused });
    const shell = this.#shell.beginRequest(request.settings.wording);
    request.shell = shell.texts;
    const isFile = request.source === "file" || Boolean(request.truth);
    const answer = await this.#engine.call(request, bytes, { isFile });
    shell.show(answer.shell);
    if (answer.working) return status.showWorkDone(answer.working);
    this.#answered = asked;
    this.#pending = answer.pending;
    if (answer.results === "current") this.#shownFor = table;
    const note = this.#settings.endRequest(request, answer);
    if (note) this.dispatchEvent(new CustomEvent("note", { detail: note }));
    if (action && "outcome" in answer) this.#settle(action, answer.outcome);
    else if (action) action.waits = true;
    keepingInPlace(this.#settings.typingIn, () => this.#show(answer));
    if (!this.#isBehind) this.dispatchEvent(new Event("answer"));
  }

  #show({ regions, results, at_fault, reason, outcome }) {
    this.#isAsBuilt = false;
    swapRegions(regions);
    this.#settings.show(at_fault, reason);
    this.#showResults(results);
    status.showWork(this.#hasWork ? "running" : this.#pending ? "paused" : "none");
    if (this.#isBehind) {
      if (this.#worker.version === this.#source.version) status.expectAnswer(true);
    } else if (results !== "current" || outcome === null) status.showState("error");
    else status.showState(this.#hasWork ? "finishing" : "ready");
    if (!this.#keptOffline) keepOffline();
    this.#keptOffline = true;
  }

  /** Old results are dimmed if they are this table's, and withheld if they are another's. */
  #showResults(standing) {
    const isOther = this.#showsOtherTable;
    status.showOtherTable(isOther);
    status.showResults(standing === "stale" && isOther ? "withheld" : standing);
  }

  #fail(fault) {
    if (!(fault instanceof EngineFault)) console.error(fault);
    this.#engine.stop();
    if (this.#worker) this.#worker.fault = fault;
    this.#worker = null;
    status.showWork("none");
    for (const { resolve } of this.#actions.splice(0)) resolve(null);
    if (this.#answered !== this.#asked && this.#asked) this.#showResults("stale");
    if (this.#showsOtherTable) swapRegions({ "columns-used": "", "columns-head": "" });
    swapRegions({ "refusal": "", "stale-reason": "" });
    status.showFault(fault.kind ?? "crashed");
  }
}
