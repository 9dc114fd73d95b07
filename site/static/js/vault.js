// Keeps files on disk, encrypted. Each has a key of its own, which only the tab's records hold.

import { claimedFiles, renewClaims } from "./claims.js";
import { isFramed, SITE } from "./session.js";

const STORE = "pieces";
// A piece at a time, so that saving needs little memory and never holds up the page.
const PIECE_BYTES = 4_000_000;
// A tab on its way from one page to the next has no claims for a moment.
const GRACE_MS = 1500;

// Plain HTTP has neither encryption nor locks.
const isAvailable = !isFramed && Boolean(crypto.subtle && navigator.locks);
let opened;

/** What is needed to find and decrypt a file of this size, or null if none can be kept. */
export function newTicket(size) {
  if (!isAvailable) return null;
  const key = [...crypto.getRandomValues(new Uint8Array(32))];
  return { id: crypto.randomUUID(), key, size };
}

/** A ticket is written once. Gives whether all was written before `signal` stopped it. */
export async function write(ticket, blob, signal) {
  try {
    const key = await keyOf(ticket);
    for (const piece of piecesOf(ticket)) {
      const plain = await blob.slice(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES).arrayBuffer();
      const sealed = await crypto.subtle.encrypt(cipherFor(piece), key, plain);
      if (signal.aborted) return false;
      await inStore("readwrite", (store) => store.put(sealed, [ticket.id, piece]));
    }
    return true;
  } catch {
    await remove([ticket.id]);
    return false;
  }
}

/** The file, or null if any of it is missing or damaged. */
export async function read(ticket) {
  try {
    const key = await keyOf(ticket);
    const parts = [];
    for (const piece of piecesOf(ticket)) {
      const sealed = await inStore("readonly", (store) => store.get([ticket.id, piece]));
      parts.push(await crypto.subtle.decrypt(cipherFor(piece), key, sealed));
    }
    return new Blob(parts);
  } catch {
    return null;
  }
}

/** Deletes the files that this tab has stopped needing, unless another tab needs them. */
export async function removeUnneeded() {
  const ids = await renewClaims();
  if (ids.length) await remove(await unclaimed(ids));
}

/** Deletes what closed tabs have left. */
export async function removeAbandoned() {
  if (!isAvailable) return;
  const keys = await inStore("readonly", (store) => store.getAllKeys()).catch(() => []);
  const suspects = await unclaimed([...new Set(keys.map(([id]) => id))]);
  if (suspects.length) setTimeout(() => unclaimed(suspects).then(remove), GRACE_MS);
}

async function unclaimed(ids) {
  const claimed = await claimedFiles().catch(() => ids);
  return ids.filter((id) => !claimed.includes(id));
}

function remove(ids) {
  return inStore("readwrite", (store) => {
    for (const id of ids) store.delete(IDBKeyRange.bound([id, 0], [id, Infinity]));
  }).catch(() => {}); // The next start tries again.
}

function piecesOf({ size }) {
  return Array(Math.ceil(size / PIECE_BYTES)).keys();
}

function keyOf({ key }) {
  const uses = ["encrypt", "decrypt"];
  return crypto.subtle.importKey("raw", Uint8Array.from(key), "AES-GCM", false, uses);
}

/** No key serves two files, so a piece's number is a nonce that never repeats. */
function cipherFor(piece) {
  const iv = new Uint8Array(12);
  new DataView(iv.buffer).setUint32(8, piece);
  return { name: "AES-GCM", iv };
}

/** Gives the result of the request that `use` makes, once its transaction is complete. */
async function inStore(mode, use) {
  opened ??= openDatabase();
  const transaction = (await opened).transaction(STORE, mode);
  const request = use(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request?.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(SITE);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      database.onclose = database.onversionchange = () => {
        database.close();
        opened = null;
      };
      resolve(database);
    };
  });
}
