// Tells the other tabs which files on disk this tab still needs, by holding a lock on each.
// The browser frees a closed tab's locks. Every page of the site loads this, lessons included.

import * as session from "./session.js";

const PREFIX = `${session.SITE} file `;
// For each claimed file, the function that gives up its lock.
const claims = new Map();

/** Claims the files that the tab's records name. Gives those that they name no longer. */
export async function renewClaims() {
  const needed = new Set(session.names().flatMap((name) => session.read(name)?.files ?? []));
  for (const id of needed) if (!claims.has(id)) claims.set(id, claim(id));
  const ended = [...claims].filter(([id]) => !needed.has(id));
  for (const [id] of ended) claims.delete(id);
  await Promise.all(ended.map(([, release]) => release()));
  return ended.map(([id]) => id);
}

/** The files that any open tab has claimed. */
export async function claimedFiles() {
  const { held, pending } = await navigator.locks.query();
  const names = [...held, ...pending].map(({ name }) => name);
  return names.filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));
}

function claim(id) {
  let release;
  const kept = new Promise((resolve) => release = resolve);
  // Shared, since a duplicated tab needs the same files.
  const ended = navigator.locks?.request(PREFIX + id, { mode: "shared" }, () => kept)
    .catch(() => {});
  return () => {
    release();
    return ended;
  };
}

renewClaims();
// The records may have changed while this page waited behind the Back button.
addEventListener("pageshow", ({ persisted }) => persisted && renewClaims());
