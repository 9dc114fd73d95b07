// This site's records in the tab's session storage, one for each calculator.

const { pathname } = new URL(document.documentElement.dataset.root, location);
// One user's sites share an origin, and so a storage.
export const SITE = `metric-cards ${pathname}`;
const PREFIX = `${SITE} `;
// A frame shares its tab's storage, and a lesson's calculator must not mix with the user's own.
export const isFramed = self !== top;

export const read = (name) => withStorage((storage) => JSON.parse(storage.getItem(PREFIX + name)));

/** Gives whether the record fitted. */
export function write(name, record) {
  return Boolean(withStorage((storage) => {
    // If the new record does not fit, the old one must not come back in its place.
    storage.removeItem(PREFIX + name);
    storage.setItem(PREFIX + name, JSON.stringify(record));
    return true;
  }));
}

export function names() {
  const keys = withStorage(Object.keys) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

export function clear() {
  for (const name of names()) withStorage((storage) => storage.removeItem(PREFIX + name));
}

// Storage may be switched off or full. The page then works, and forgets.
function withStorage(use) {
  if (isFramed) return null;
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
