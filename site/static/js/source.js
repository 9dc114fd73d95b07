// The user's data: the text area, or a file or large paste that is held outside it.
// A second file may hold the truth.

import { acceptDrops, isWebPage } from "./drops.js";
import { Held } from "./held.js";
import { listenForTruth, showTruth } from "./truth-file.js";

// A text area with more than this blocks the page while it is laid out.
const MOST_CHARACTERS = 200_000;
const MOST_LINES = 2000;

const area = document.getElementById("data");
const picker = document.getElementById("file");
const element = (id) => document.getElementById(id);
const breaks = (text) => text.match(/\r\n?|\n/g)?.length ?? 0;
const isLarge = (text) => text.length > MOST_CHARACTERS || breaks(text) > MOST_LINES;
const isTable = (text) => isLarge(text) || breaks(text.trim()) > 0;

/** Sends "change" when the user has brought or edited data, with the kind of change as `detail`. */
export class Source extends EventTarget {
  held = null;
  // The second file. It stays when the user brings another table, such as a corrected run.
  truth = null;
  // Counts the changes, so that data is sent to the worker once.
  version = 0;
  // Counts the tables. Results of an earlier version may stay in view, but not another table's.
  serial = 0;
  #language;
  #listeners;
  // Text that the user was given, and its origin. It is not the user's own until it is edited.
  #given = { text: area.defaultValue, origin: "example" };
  // The text as of the last change.
  #known = area.defaultValue;
  #replacing = false;
  // A web page is a report and not a table. One that is chosen early waits for its reader.
  #readReport = (file) => this.#earlyReport = file;
  #earlyReport = null;

  /**
   * `onChange` hears "edit", "replace" (all the text) or "open" (another file).
   * `beforeReplacing` is called while what is about to go is still there.
   */
  constructor(language, { onChange, beforeReplacing }) {
    super();
    this.#language = language;
    this.#listeners = { onChange, beforeReplacing };
    area.addEventListener("paste", (event) => {
      this.#beforeInsert(event, event.clipboardData.getData("text/plain"));
    });
    area.addEventListener("beforeinput", (event) => {
      if (event.data) this.#beforeInsert(event, event.data);
      this.#replacing = area.selectionEnd - area.selectionStart === area.value.length;
    });
    area.addEventListener("input", () => this.#typed());
    picker.addEventListener("change", () => {
      if (picker.files.length) this.open(picker.files[0]);
      picker.value = ""; // So that the same file, mended, can be chosen again.
    });
    element("close-held").addEventListener("click", () => {
      // What comes back into view is an earlier table, which the truth file was not chosen for.
      this.#replaceHeld(null, { truth: null });
      area.focus();
    });
    listenForTruth({
      onChoose: (file) =>
        isWebPage(file) ? this.open(file) : this.#replaceTruth(this.#heldOf(file)),
      onRemove: () => this.#replaceTruth(null),
      onSwap: () => this.#replaceHeld(this.truth, { truth: this.held }),
    });
    acceptDrops(({ table, truth, report }) => {
      if (truth) this.#replaceHeld(this.#heldOf(table), { truth: this.#heldOf(truth) });
      else if (table) this.open(table);
      if (report) this.open(report);
    });
  }

  get text() {
    return area.value;
  }

  /** Whether the data is the example that the page was built with. */
  get isHomeExample() {
    return !this.held && !this.truth && area.value === area.defaultValue;
  }

  /** What `show` takes to bring this data back. */
  get data() {
    const origin = this.#known === this.#given.text ? this.#given.origin : "own";
    return { text: this.#known, origin, held: this.held, truth: this.truth };
  }

  /** The file whose language orders the encodings to try, for both files. */
  get #decoding() {
    return this.held?.name ? this.held : this.truth;
  }

  /** Gives a function that enters again what was typed or chosen before this script ran, if any. */
  takeEarlyEntry() {
    const [file] = picker.files;
    const typed = this.#pastedOnGiven() ?? area.value;
    if (!file && typed === area.defaultValue) return null;
    return () => {
      if (typed !== area.defaultValue) {
        this.#listeners.beforeReplacing();
        this.show(dataOf(typed, "own"));
        this.#changed("replace");
      }
      if (file) this.open(file);
      picker.value = "";
    };
  }

  readReportsWith(read) {
    this.#readReport = read;
    if (this.#earlyReport) read(this.#earlyReport);
  }

  /** Orders the encodings to try for the open file, as they were when a report was made of it. */
  decodeAs(language) {
    if (!this.#decoding || this.#decoding.language === language) return;
    this.#decoding.language = language;
    this.version++;
  }

  open(file) {
    if (isWebPage(file)) return void this.#readReport(file);
    const isReopened = this.held?.isLost && this.held.name === file.name;
    this.#replaceHeld(this.#heldOf(file), { how: isReopened ? "edit" : "open" });
  }

  /** Puts a mended copy in the place of a large paste. */
  mend(blob) {
    this.#hold(new Held({ blob }));
    this.#changed("edit");
  }

  /** Shows other data. With none, that is the page's own example. */
  show({ text = area.defaultValue, origin = "example", held = null, truth = null } = {}) {
    if (area.value !== text) {
      area.value = text;
      area.scrollTop = 0;
    }
    this.#known = area.value;
    this.#given = origin === "own"
      ? { text: area.defaultValue, origin: "example" }
      : { text: area.value, origin };
    this.#hold(held);
    this.#holdTruth(truth);
    this.version++;
    this.serial++;
  }

  /**
   * The `bytes` of the table and then of the truth file, with what `browser.handle` needs to know.
   * Past `mostBytes`, only the size is given: Python refuses it without a byte being read.
   */
  async read(mostBytes) {
    const { held, truth } = this;
    const opened_in = this.#decoding?.language;
    const [blob, truthBlob] = await Promise.all([held?.load(), truth?.load()]);
    const nothing = { source: "text", bytes: new Uint8Array() };
    const size = Math.max(blob?.size ?? 0, truthBlob?.size ?? 0);
    if (size > mostBytes) return { ...nothing, size };
    if (held && !blob) return nothing;
    if (truth && !truthBlob) return { ...nothing, lost: truth.name };
    const bytes = held ? await held.bytes() : new TextEncoder().encode(area.value);
    const table = { source: held?.name ? "file" : "text", bytes, opened_in };
    if (!truth) return table;
    const truthBytes = await truth.bytes();
    const both = new Uint8Array(bytes.length + truthBytes.length);
    both.set(bytes);
    both.set(truthBytes, bytes.length);
    return { ...table, bytes: both, truth: { name: truth.name, size: truthBytes.length } };
  }

  selectLine(line) {
    const lines = area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    area.scrollTop = area.scrollHeight * (line - 0.5) / lines.length - area.clientHeight / 2;
  }

  #hold(held) {
    this.held = held;
    element("typed").hidden = Boolean(held);
    element("held").hidden = !held;
    element("held-name").textContent = held?.name ?? element("held-name").dataset.pasted;
    element("held-lost").hidden = true;
    held?.load().then((blob) => {
      if (blob || held !== this.held) return;
      // An empty text area is offered, to paste the table again.
      this.#known = area.value = "";
      element("typed").hidden = element("held-lost").hidden = false;
    });
  }

  #heldOf(file) {
    return new Held({ name: file.name, blob: file, language: this.#language });
  }

  #holdTruth(truth, { isKept = false } = {}) {
    this.truth = truth;
    showTruth(truth, { isKept, canSwap: Boolean(this.held?.name) });
  }

  /** The table's own columns stay as they are, so to the settings this is an edit. */
  #replaceTruth(truth) {
    if (this.truth && !this.truth.isLost) this.#listeners.beforeReplacing();
    this.#holdTruth(truth);
    this.serial++;
    this.#changed("edit");
  }

  #replaceHeld(held, { how = "open", truth = this.truth } = {}) {
    this.#listeners.beforeReplacing();
    this.#hold(held);
    this.#holdTruth(truth, { isKept: truth === this.truth && how === "open" });
    this.serial++;
    this.#changed(how);
  }

  #beforeInsert(event, text) {
    // A table pasted on an untouched example replaces it, and is not mixed into it.
    if (isTable(text) && area.value === this.#given.text) area.select();
    if (!isLarge(text)) return;
    event.preventDefault();
    const around = [area.value.slice(0, area.selectionStart), area.value.slice(area.selectionEnd)];
    this.#replaceHeld(new Held({ blob: new Blob([around[0], text, around[1]]) }));
  }

  /** A table that landed inside the given text with no event to announce it, or else null. */
  #pastedOnGiven() {
    const [{ text: given }, { value, selectionEnd: end }] = [this.#given, area];
    const start = end - (value.length - given.length);
    const inserted = value.slice(start, end);
    const isInsertion = start >= 0 && value.slice(0, start) + value.slice(end) === given;
    return this.#known === given && isInsertion && isTable(inserted) ? inserted : null;
  }

  #typed() {
    const pasted = this.#pastedOnGiven();
    if (pasted !== null) area.value = pasted;
    const isReplaced = this.#replacing || pasted !== null || Boolean(this.held);
    const { origin } = this.data;
    if (isReplaced && (origin !== "own" || this.held)) this.serial++;
    // Text that the user has typed over comes back with the text area's own undo.
    if (isReplaced && origin === "link") this.#listeners.beforeReplacing();
    if (this.held) this.#hold(null);
    if (isReplaced) this.#holdTruth(this.truth, { isKept: true });
    this.#known = area.value;
    this.#changed(isReplaced ? "replace" : "edit");
  }

  #changed(how) {
    this.version++;
    this.#replacing = false;
    this.#listeners.onChange(how);
    this.dispatchEvent(new CustomEvent("change", { detail: how }));
  }
}

/** Text as `Source.show` takes it: in the text area, or held if it is large. */
export function dataOf(text, origin) {
  return isLarge(text) ? { held: new Held({ blob: new Blob([text]), origin }) } : { text, origin };
}
