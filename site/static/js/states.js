// The states of the example's slider that the build has drawn. They stand in until Python starts.

import { Downloads } from "./downloads.js";

export class StoredStates {
  #initial;
  #bytes = null;
  #states = null;

  constructor({ states: file, settings = {} }, onArrival) {
    this.#initial = settings;
    if (!file) return;
    const root = new URL(document.documentElement.dataset.root, location.href);
    new Downloads(root, () => {}).unpacked(file).then((bytes) => {
      this.#bytes = bytes;
      onArrival();
    }, () => {}); // The slider then waits for Python, as it does for any other data.
  }

  /** The regions and the slider's setting, if nothing but the slider has been changed. */
  find({ values, slider }) {
    if (!this.#bytes) return null;
    const { setting, values: stored, regions } = this.#states ??= JSON.parse(
      new TextDecoder().decode(this.#bytes),
    );
    const others = new Set([...Object.keys(values), ...Object.keys(this.#initial)]);
    others.delete(setting);
    if ([...others].some((name) => values[name] !== this.#initial[name])) return null;
    const position = slider ? slider[0] : stored.indexOf(values[setting]);
    if (!(position in stored)) return null;
    const drawn = Object.entries(regions).map((
      [name, { forms, at }],
    ) => [name, forms[at[position]]]);
    return { regions: Object.fromEntries(drawn), settings: { [setting]: stored[position] } };
  }
}
