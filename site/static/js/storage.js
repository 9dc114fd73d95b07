// Keeps the input across a reload or a change of language, in this tab only.

const FORMAT = 1;
// Session storage holds about five million characters, for all calculators together.
const MOST_BYTES = 1_000_000;
// One user's sites share an origin, and so a storage.
const PREFIX = `metric-cards ${new URL(document.documentElement.dataset.root, location).pathname} `;

const encoded = new WeakMap();

/** Reads a small file ahead of `save`, which cannot wait while the page is closing. */
export async function prepare(held) {
  if (held?.blob?.size <= MOST_BYTES && !encoded.has(held)) {
    encoded.set(held, await toBase64(held.blob));
  }
}

export function save(calculator, { text, held, settings }) {
  const file = held && { name: held.name, language: held.language, base64: encoded.get(held) };
  const stored = JSON.stringify({ format: FORMAT, text, settings, held: file });
  withStorage((storage) => {
    // If the new input does not fit, the old one must not come back in its place.
    storage.removeItem(PREFIX + calculator);
    storage.setItem(PREFIX + calculator, stored);
  });
}

export function load(calculator) {
  const stored = withStorage((storage) => JSON.parse(storage.getItem(PREFIX + calculator)));
  if (stored?.format !== FORMAT) return null;
  const { base64, ...about } = stored.held ?? {};
  const held = stored.held && { ...about, blob: base64 === undefined ? null : fromBase64(base64) };
  if (held) encoded.set(held, base64);
  return { text: stored.text, settings: stored.settings, held };
}

export function clear() {
  withStorage((storage) => {
    for (const key of Object.keys(storage)) if (key.startsWith(PREFIX)) storage.removeItem(key);
  });
}

// Storage may be switched off or full. The page then works, and forgets.
function withStorage(use) {
  // A frame shares its tab's storage, and a lesson's calculator must not mix with the user's own.
  if (self !== top) return null;
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

function toBase64(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",").at(-1));
    reader.readAsDataURL(blob);
  });
}

function fromBase64(base64) {
  return new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
}
