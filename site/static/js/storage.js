// Keeps each calculator's input, and what undo can bring back, for as long as the tab lives.
// docs/sharing.md gives the formats.
//
// An input is `{ text, origin, held, truth, settings, table, hasCounts }`.

import { Held } from "./held.js";
import * as session from "./session.js";
import * as vault from "./vault.js";

// Only a record with a truth file has the later format, which older versions must not open.
const FORMAT = 2;
const FORMAT_WITH_TRUTH = 3;

export const filesOf = ({ held, truth }) => [held, truth].filter(Boolean);

// The files in this page's last record.
let written = [];

/** Gives whether the `input` fitted. To make room, inputs `setAside` are dropped, oldest first. */
export function save(calculator, input, setAside) {
  const inputs = [input, ...setAside];
  const files = () => inputs.flatMap(filesOf);
  for (const held of written) if (!files().includes(held)) held.stopSaving();
  written = files();
  for (; inputs.length; inputs.pop()) {
    const ids = files().flatMap(({ ticket }) => ticket?.id ?? []);
    const format = inputs.some(({ truth }) => truth) ? FORMAT_WITH_TRUTH : FORMAT;
    if (session.write(calculator, { format, time: Date.now(), inputs, files: ids })) break;
  }
  vault.removeUnneeded();
  return inputs.length > 0;
}

/** Gives `{ input, setAside, time }`, or null if nothing was saved. */
export function load(calculator) {
  const record = session.read(calculator);
  // Format 1 was one input. It did not say whose the text was, so it is taken for the user's.
  const inputs = record?.format === 1
    ? [{ ...record, origin: "own", hasCounts: (record.settings?.input ?? "table") !== "table" }]
    : [FORMAT, FORMAT_WITH_TRUTH].includes(record?.format) && record.inputs;
  if (!inputs) return null;
  const [input, ...setAside] = inputs.map((one) => ({
    ...one,
    held: one.held ? new Held(one.held) : null,
    truth: one.truth ? new Held(one.truth) : null,
  }));
  return { input, setAside, time: record.time ?? 0 };
}

export function clear() {
  for (const held of written.splice(0)) held.stopSaving();
  session.clear();
  vault.removeUnneeded();
}

/** A page that comes back from behind the Back button must not bring back what was cleared since. */
export function reloadIfOutdated(calculator) {
  const savedAt = () => session.read(calculator)?.time;
  let leftAt;
  addEventListener("pagehide", () => leftAt = savedAt());
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && savedAt() !== leftAt) location.reload();
  });
}

vault.removeAbandoned();
