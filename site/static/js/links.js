// Reads a share link. docs/sharing.md gives the format, and page/share.py writes it.
// It is read here and not in Python so that the data is in place before anyone can type over it.

import { bytesOf } from "./base64.js";

// Format 2 is format 1 with a truth file.
const NEWEST_FORMAT = 2;
const MOST_CHARACTERS = 64_000;
const MOST_BYTES = 1_000_000;
const NEWLINE = 10;

export const isLink = (hash) => hash.startsWith("#share=");

/** Takes the part after # out of the address, and adds nothing to the history. */
export function dropFragment() {
  history.replaceState(null, "", location.pathname + location.search);
}

/** Gives `{ settings }` with `text`, `held` or neither, and perhaps `truth`; or else `{ fault }`. */
export async function readLink(hash) {
  // Whatever follows, such as the full stop of the sentence it was copied from, is passed over.
  const [fragment, format, packed] = hash.match(/share=(\d+)\.([\w-]*)/) ?? [];
  if (Number(format) > NEWEST_FORMAT) return { fault: "newer" };
  if (!(Number(format) >= 1)) return { fault: "damaged" };
  if (fragment.length > MOST_CHARACTERS) return { fault: "large" };
  try {
    const bytes = await unpack(packed);
    return bytes ? parse(bytes, Number(format)) : { fault: "large" };
  } catch {
    return { fault: "damaged" };
  }
}

/** Stops, with null, as soon as the limit is passed. The stream's own checksum finds damage. */
async function unpack(packed) {
  const blob = new Blob([bytesOf(packed.replaceAll("-", "+").replaceAll("_", "/"))]);
  const reader = blob.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const bytes = new Uint8Array(MOST_BYTES);
  for (let size = 0;;) {
    const { done, value } = await reader.read();
    if (done) return bytes.subarray(0, size);
    if (size + value.length > MOST_BYTES) return reader.cancel().then(() => null);
    bytes.set(value, size);
    size += value.length;
  }
}

function parse(bytes, format) {
  const decode = (part) => new TextDecoder("utf-8", { fatal: true }).decode(part);
  const first = bytes.indexOf(NEWLINE);
  const second = bytes.indexOf(NEWLINE, first + 1);
  if (second < 0) throw new SyntaxError("no settings line");
  const { source, name, language, truth_name, truth_size } = pairs(
    decode(bytes.subarray(0, first)),
  );
  const settings = pairs(decode(bytes.subarray(first + 1, second)));
  if (source === "none") return { settings };
  const file = (name, data) => {
    if (!name || !language) throw new SyntaxError("a file without its name or language");
    return { name: `${name}`, language: `${language}`, blob: new Blob([data]) };
  };
  const end = format === 1 ? bytes.length : bytes.length - Number(truth_size);
  if (!(end > second && end <= bytes.length)) throw new SyntaxError("a wrong size");
  const data = bytes.subarray(second + 1, end);
  const truth = format === 1 ? null : file(truth_name, bytes.subarray(end));
  if (source === "text") return { settings, text: decode(data), truth };
  if (source !== "file") throw new SyntaxError("unknown source");
  return { settings, held: file(name, data), truth };
}

/** A name that repeats gives a list. */
function pairs(line) {
  const lists = new Map();
  for (const [name, value] of new URLSearchParams(line)) {
    if (!lists.has(name)) lists.set(name, []);
    lists.get(name).push(value);
  }
  return Object.fromEntries([...lists].map(([name, all]) => [name, all.length > 1 ? all : all[0]]));
}
