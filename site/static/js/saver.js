// Decides when the input is saved, and says so if it cannot be.

import { isFramed } from "./session.js";
import * as storage from "./storage.js";
import { hasOwnTruth, originOf } from "./undo.js";

const PAUSE_MS = 500;

const warning = document.getElementById("not-saved");
const waiting = document.getElementById("still-saving");

export class Saver {
  #config;
  #inputs;
  #timer;
  #hasInput = false;
  // The current input's files, and all files that could not be kept.
  #files = [];
  #unkept = new WeakSet();
  // The files on their way to disk.
  #writing = new Set();

  /** `inputs` gives the current input, and after it those that undo can bring back. */
  constructor(config, inputs) {
    this.#config = config;
    this.#inputs = inputs;
    addEventListener("pagehide", () => this.save());
    // A phone may end a hidden page without sending "pagehide".
    document.addEventListener("visibilitychange", () => document.hidden && this.save());
    document.addEventListener("click", (event) => this.#finishBeforeLeaving(event));
    storage.reloadIfOutdated(config.calculator);
  }

  /** A new file is saved at once, while Python reads it. The rest waits for a pause. */
  inputChanged() {
    this.#hasInput = !isFramed;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), PAUSE_MS);
    if (isFramed) return;
    const before = this.#files;
    this.#files = storage.filesOf(this.#inputs()[0]);
    if (before.some((held) => !this.#files.includes(held))) warning.hidden = true;
    for (const held of this.#files) {
      // What is too large to be read is not worth the room.
      if (!before.includes(held) && !(held.blob?.size > this.#config.mostBytes)) this.#write(held);
    }
  }

  save() {
    if (!this.#hasInput) return;
    const [input, ...setAside] = this.#inputs();
    const fits = storage.save(this.#config.calculator, input, setAside);
    const isKept = fits && !this.#files.some((held) => this.#unkept.has(held));
    warning.hidden = isKept || (originOf(input) !== "own" && !hasOwnTruth(input));
  }

  /** Removes what every calculator has saved in this tab. */
  clear() {
    this.#hasInput = false;
    warning.hidden = true;
    storage.clear();
  }

  async #write(held) {
    const writing = held.save(() => this.save());
    this.#writing.add(writing);
    const isKept = await writing;
    this.#writing.delete(writing);
    if (!isKept) this.#unkept.add(held);
    if (this.#files.includes(held)) this.save();
  }

  /** A link waits for the files to be saved, unless it is followed a second time. */
  async #finishBeforeLeaving(event) {
    const link = this.#writing.size && waiting.hidden && event.target.closest?.("a[href]");
    if (!link || link.target || link.hasAttribute("download")) return;
    const isPlain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey);
    if (!isPlain || link.pathname === location.pathname) return;
    event.preventDefault();
    waiting.hidden = false;
    await Promise.all(this.#writing);
    waiting.hidden = true;
    location.assign(link.href);
  }
}
