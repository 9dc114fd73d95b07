// A table that is held outside the text area: a file, a large paste or a large example.

import { base64Of, bytesOf } from "./base64.js";
import * as vault from "./vault.js";

// Session storage holds about five million characters, for all calculators together.
const MOST_INLINE_BYTES = 1_000_000;

export class Held {
  // A paste has no name.
  name;
  // The language that it was opened in orders the encodings to try, so it stays with the file.
  language;
  // "own", or "example" or "link" for what the user has only been given.
  origin;
  // Null until `load` has fetched it, and for good if it `isLost`.
  blob;
  isLost = false;
  // Its place in the vault. A small file also has `#base64`, until the vault has it.
  ticket;
  #base64;
  #loading = null;
  #saving = null;
  #stop = new AbortController();

  /** Takes new data as a `blob`, or what `toJSON` gave. */
  constructor({ name, language, origin = "own", blob = null, ticket = null, base64 }) {
    Object.assign(this, { name, language, origin, blob, ticket });
    if (base64 !== undefined) this.blob = new Blob([bytesOf(base64)]);
    // With `base64`, the vault's copy was cut short or never made, so saving starts again.
    if (this.blob) this.ticket = null;
    else this.#saving = Promise.resolve(true);
    this.#base64 = base64;
  }

  toJSON() {
    const { name, language, origin, ticket } = this;
    return { name, language, origin, ticket, base64: this.#base64 };
  }

  /** The data, from the vault if need be, or null if it is lost. */
  async load() {
    this.blob ??= this.ticket && await (this.#loading ??= vault.read(this.ticket));
    this.isLost = !this.blob;
    return this.blob;
  }

  /** A file that was changed on disk cannot be read again, but its copy can. */
  async bytes() {
    return new Uint8Array(
      await this.blob.arrayBuffer().catch(async (error) => {
        const copy = await this.#saving && this.ticket && await vault.read(this.ticket);
        if (!copy) throw error;
        return (this.blob = copy).arrayBuffer();
      }),
    );
  }

  /** Saves it once, calling `onChange` as its record changes. Gives whether it outlasts a reload. */
  save(onChange) {
    return this.#saving ??= this.#save(onChange);
  }

  stopSaving() {
    this.#stop.abort();
  }

  async #save(onChange) {
    this.ticket = vault.newTicket(this.blob.size);
    // The record comes first: it claims the file, and after an early reload it says what is lost.
    onChange();
    if (this.blob.size <= MOST_INLINE_BYTES) {
      this.#base64 ??= await base64Of(this.blob);
      onChange();
    }
    const isInVault = this.ticket && await vault.write(this.ticket, this.blob, this.#stop.signal);
    if (isInVault) this.#base64 = undefined;
    else this.ticket = null;
    onChange();
    return isInVault || this.#base64 !== undefined;
  }
}
