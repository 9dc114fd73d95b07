// Fetches the runtime's files, checks them against their hashes and keeps them, so that a new
// worker starts without the network, even after the site has been deployed again.

import { EngineFault } from "./fault.js";

const STALL_MS = 30_000;
const REPORT_MS = 200;

export class Downloads {
  #root;
  #kept = new Map();
  #received = new Map();
  #suspect = new Set();
  #lastByteAt = 0;
  #reportedAt = 0;
  #onBytes;

  constructor(root, onBytes) {
    this.#root = root;
    this.#onBytes = onBytes;
  }

  /** How much of these files has arrived, from 0 to 1. */
  fraction(files) {
    const total = (size) => files.reduce((sum, file) => sum + size(file), 0);
    return Math.min(1, total((file) => this.#received.get(file) ?? 0) / total((file) => file.size));
  }

  async script(file) {
    // A response's own blob() goes through the browser's store, which takes far longer.
    const bytes = await this.#get(file, (body) => new Response(body).arrayBuffer());
    return new Blob([bytes], { type: "text/javascript" });
  }

  wasm(file) {
    return this.#get(file, (body) => WebAssembly.compileStreaming(typed(body, "application/wasm")));
  }

  unpacked(file) {
    return this.#get(
      file,
      (body) => new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
    );
  }

  #get(file, decode) {
    if (!this.#kept.has(file)) {
      const result = this.#download(file, decode);
      this.#kept.set(file, result);
      result.catch(() => {
        this.#kept.delete(file);
        this.#received.delete(file);
        this.#suspect.add(file);
      });
    }
    return this.#kept.get(file);
  }

  async #download(file, decode) {
    const abort = new AbortController();
    // Bytes of any file count, since on a slow line one file can wait long for the others.
    this.#lastByteAt = performance.now();
    const watchdog = setInterval(() => {
      if (performance.now() - this.#lastByteAt > STALL_MS) abort.abort();
    }, 1000);
    let bytes, decoded;
    try {
      const response = await fetch(new URL(file.path, this.#root), {
        signal: abort.signal,
        // "reload" passes the HTTP cache, and tells our service worker to pass its own.
        cache: this.#suspect.has(file) ? "reload" : "default",
      });
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      const [toCheck, toDecode] = response.body.tee();
      decoded = decode(toDecode);
      decoded.catch(() => {}); // Judged below, once it is known whether the bytes were right.
      bytes = await this.#read(file, toCheck);
    } catch (error) {
      throw new EngineFault("download", `${file.path}: ${error}`);
    } finally {
      clearInterval(watchdog);
    }
    if (!await matches(bytes, file)) throw new EngineFault("corrupt", file.path);
    return decoded;
  }

  async #read(file, body) {
    const bytes = new Uint8Array(file.size);
    const reader = body.getReader();
    let length = 0;
    for (let chunk; (chunk = (await reader.read()).value); length += chunk.length) {
      if (length + chunk.length > file.size) return null;
      bytes.set(chunk, length);
      this.#lastByteAt = performance.now();
      this.#received.set(file, length + chunk.length);
      // Painting every step would take time from the start itself.
      if (this.#lastByteAt - this.#reportedAt > REPORT_MS) {
        this.#reportedAt = this.#lastByteAt;
        this.#onBytes();
      }
    }
    return bytes.subarray(0, length);
  }
}

function typed(body, type) {
  return new Response(body, { headers: { "Content-Type": type } });
}

async function matches(bytes, { size, sha256 }) {
  if (bytes?.length !== size) return false;
  if (!crypto.subtle) return true; // Absent on plain HTTP, other than loopback.
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === sha256;
}
