// The user's data: the text area, or a file or large paste that is held outside it.

// A text area with more than this blocks the page while it is laid out.
const MOST_CHARACTERS = 200_000;
const MOST_LINES = 2000;

const area = document.getElementById("data");
const picker = document.getElementById("file");
const element = (id) => document.getElementById(id);
const breaks = (text) => text.match(/\r\n?|\n/g)?.length ?? 0;
const isLarge = (text) => text.length > MOST_CHARACTERS || breaks(text) > MOST_LINES;

const isWebPage = (file) => file.type === "text/html" || /\.html?$/i.test(file.name);

/** Sends "change" when the user has brought or edited data, with the kind of change as `detail`. */
export class Source extends EventTarget {
  // { name, blob, language }. A paste has no name, and what did not survive a reload has no blob.
  // The language it was opened in orders the encodings to try, so it stays with the file.
  held = null;
  // Counts the changes, so that data is sent to the worker once.
  version = 0;
  #language;
  #onChange;
  #example = area.defaultValue;
  #replacing = false;
  // A web page is a report and not a table. One that is chosen early waits here for its reader.
  #reportReader = Promise.withResolvers();

  /** `onChange` hears "edit", "replace" (all the text) or "open" (another file). */
  constructor(language, onChange) {
    super();
    this.#language = language;
    this.#onChange = onChange;
    area.addEventListener("paste", (event) => {
      this.#beforeInsert(event, event.clipboardData.getData("text/plain"));
    });
    area.addEventListener("beforeinput", (event) => {
      if (event.data) this.#beforeInsert(event, event.data);
      this.#replacing = area.selectionEnd - area.selectionStart === area.value.length;
    });
    area.addEventListener("input", () => this.#changed(this.#replacing ? "replace" : "edit"));
    picker.addEventListener("change", () => {
      if (picker.files.length) this.open(picker.files[0]);
      picker.value = ""; // So that the same file, mended, can be chosen again.
    });
    element("close-held").addEventListener("click", () => {
      this.restore(area.value);
      this.#changed("open");
      area.focus();
    });
    this.#acceptDrops();
  }

  get text() {
    return area.value;
  }

  get isEdited() {
    return area.value !== area.defaultValue;
  }

  /** A file that was chosen before this script ran. */
  get earlyFile() {
    return picker.files[0];
  }

  readReportsWith(read) {
    this.#reportReader.resolve(read);
  }

  /** Orders the encodings to try for the open file, as they were when a report was made of it. */
  decodeAs(language) {
    if (!this.held?.name || this.held.language === language) return;
    this.held.language = language;
    this.version++;
  }

  open(file) {
    if (isWebPage(file)) return void this.#reportReader.promise.then((read) => read(file));
    const reopened = this.held?.name === file.name && !this.held.blob;
    this.restore(area.value, { name: file.name, blob: file, language: this.#language });
    this.#changed(reopened ? "edit" : "open");
  }

  restore(text = area.defaultValue, held = null) {
    if (area.value !== text) area.value = text;
    this.held = held;
    this.version++;
    element("typed").hidden = Boolean(held);
    element("held").hidden = !held;
    element("held-name").textContent = held?.name ?? element("held-name").dataset.pasted;
    element("held-lost").hidden = !held || Boolean(held.blob);
  }

  /** Text that the user did not type, such as an example. */
  showText(text) {
    if (isLarge(text)) return this.restore(area.value, { blob: new Blob([text]) });
    this.restore(text);
    this.#example = area.value;
    area.scrollTop = 0;
  }

  /** Past `mostBytes`, only the size is given: Python refuses it without a byte being read. */
  async read(mostBytes) {
    if (!this.held) return { source: "text", bytes: new TextEncoder().encode(area.value) };
    const { name, blob, language } = this.held;
    if (!blob) return { source: "text", bytes: new Uint8Array() };
    if (blob.size > mostBytes) return { source: "text", bytes: new Uint8Array(), size: blob.size };
    const bytes = new Uint8Array(await blob.arrayBuffer());
    return { source: name ? "file" : "text", bytes, opened_in: language };
  }

  selectLine(line) {
    const lines = area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    area.scrollTop = area.scrollHeight * (line - 0.5) / lines.length - area.clientHeight / 2;
  }

  #beforeInsert(event, text) {
    // A table pasted on an untouched example replaces it, and is not mixed into it.
    const isTable = isLarge(text) || (event.type === "paste" && breaks(text.trim()) > 0);
    if (isTable && area.value === this.#example) area.select();
    if (!isLarge(text)) return;
    event.preventDefault();
    const around = [area.value.slice(0, area.selectionStart), area.value.slice(area.selectionEnd)];
    this.restore(area.value, { blob: new Blob([around[0], text, around[1]]) });
    this.#changed("open");
  }

  #acceptDrops() {
    const hasFile = (event) => event.dataTransfer?.types.includes("Files");
    const hint = (shown) => document.body.classList.toggle("dropping", shown);
    addEventListener("dragover", (event) => {
      if (!hasFile(event)) return;
      event.preventDefault();
      hint(true);
    });
    addEventListener("dragleave", (event) => hint(Boolean(event.relatedTarget) && hasFile(event)));
    addEventListener("drop", (event) => {
      hint(false);
      if (!hasFile(event)) return;
      event.preventDefault();
      if (event.dataTransfer.files.length) this.open(event.dataTransfer.files[0]);
    });
  }

  #changed(how) {
    this.version++;
    this.#replacing = false;
    this.#onChange(how);
    this.dispatchEvent(new CustomEvent("change", { detail: how }));
  }
}
