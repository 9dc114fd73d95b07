// Owns the worker that runs Python: starts it, carries calls to it, and notices when it dies.

import { Downloads } from "./downloads.js";
import { EngineFault } from "./fault.js";

export { EngineFault };

// How long the worker may say nothing before it is taken for dead.
const SILENCE_MS = 180_000;
// The other packs are fetched once the page has been idle this long, but for the one that waits
// for its first use.
const PREFETCH_DELAY_MS = 1000;
const ON_FIRST_USE = "qr";
// The part of the start's progress that stands for downloading.
const DOWNLOAD_SHARE = 0.8;

export class Engine {
  #config;
  #downloads;
  #listeners;
  // All that belongs to one worker. Late events of an earlier one are told apart by identity.
  #session = null;

  constructor({ onStartProgress = () => {}, onProgress = () => {}, onFault = () => {} } = {}) {
    const { root, runtime } = document.documentElement.dataset;
    this.#config = JSON.parse(runtime);
    this.#listeners = { onStartProgress, onProgress, onFault };
    this.#downloads = new Downloads(new URL(root, location.href), () => this.#showDownload());
    addEventListener("cannot-run", ({ detail: kind }) => {
      if (this.#session) this.#end(this.#session, new EngineFault(kind));
    });
  }

  /** Resolves when Python is ready, starting a worker if none is alive. */
  start() {
    const { cannotRun } = document.documentElement.dataset; // Set by early/support.js.
    if (cannotRun) return Promise.reject(new EngineFault(cannotRun));
    if (!this.#session) {
      const session = this.#session = { packs: new Set(), downloading: true };
      session.started = this.#ask(session, () => this.#boot(session))
        .then(() => this.#listeners.onStartProgress(1));
    }
    return this.#session.started;
  }

  /** One call at a time. The buffer of `data` moves to the worker. Any fault ends the worker. */
  async call(request, data, { isFile = false } = {}) {
    const started = this.start();
    const session = this.#session;
    await started;
    if (session.fault) throw session.fault;
    if (session.pending) throw new Error("Engine.call: another call is in flight");
    const message = { type: "call", request: JSON.stringify(request), data: data ?? undefined };
    return this.#ask(session, async () => {
      if (isFile) await this.#addPacks(session, "decoding");
      this.#send(session, message, data ? [data.buffer] : []);
    });
  }

  /** Ends the worker at once. What was pending rejects with the kind "stopped". */
  stop() {
    if (this.#session) this.#end(this.#session, new EngineFault("stopped"));
  }

  #ask(session, send) {
    clearTimeout(session.prefetch);
    return new Promise((resolve, reject) => {
      session.pending = { resolve, reject };
      send().catch((error) => this.#end(session, asFault(error)));
    });
  }

  async #boot(session) {
    const { files } = this.#config;
    const [, wasm, boot, start] = await Promise.all([
      this.#downloads.script(files.script).then((script) => this.#spawn(session, script)),
      this.#downloads.wasm(files.wasm),
      this.#downloads.unpacked(files.boot),
      this.#downloads.unpacked(files.start),
    ]);
    this.#showDownload();
    session.downloading = false;
    this.#send(session, { type: "start", wasm, boot, start });
  }

  // A worker made from a blob inherits the page's content security policy; one from a URL does not.
  #spawn(session, script) {
    if (session.fault) return;
    session.url = URL.createObjectURL(script);
    const worker = session.worker = moduleWorker(session.url);
    worker.onmessage = ({ data }) => {
      try {
        this.#receive(session, data);
      } catch (error) {
        this.#end(session, asFault(error));
      }
    };
    worker.onerror = worker.onmessageerror = (event) => {
      event.preventDefault();
      // The script has passed its hash, so one that does not load is beyond this browser.
      this.#end(
        session,
        new EngineFault(session.loaded ? "crashed" : "unsupported", event.message),
      );
    };
    worker.postMessage({ type: "lock", name: session.url });
  }

  #send(session, message, transfer = []) {
    if (session.fault) return;
    session.worker.postMessage(message, transfer);
    this.#restartWatchdog(session);
  }

  #restartWatchdog(session) {
    clearTimeout(session.watchdog);
    session.watchdog = setTimeout(
      () => this.#end(session, new EngineFault("crashed", "silence")),
      SILENCE_MS,
    );
  }

  #receive(session, { type, text, fraction, heapBytes, bytes }) {
    if (session.fault) return;
    if (type === "done") {
      const result = JSON.parse(text);
      const { resolve } = session.pending;
      session.pending = null;
      clearTimeout(session.watchdog);
      this.#prefetchLater(session);
      globalThis.pythonHeapBytes = heapBytes; // Read by the benchmark.
      resolve(result);
    } else if (type === "progress") {
      this.#restartWatchdog(session);
      this.#listeners.onProgress(text, fraction);
    } else if (type === "needs") {
      clearTimeout(session.watchdog);
      this.#addPacks(session, text)
        .then(() => this.#send(session, { type: "resume" }))
        .catch((error) => this.#end(session, asFault(error)));
    } else if (type === "parquet") {
      this.#decodeParquet(session, bytes, text)
        .catch((error) => this.#end(session, asFault(error)));
    } else if (type === "loaded") {
      session.loaded = true;
    } else if (type === "locked") {
      navigator.locks.request(session.url, () => {
        this.#end(session, new EngineFault("crashed", "worker ended"));
      });
    } else {
      this.#end(session, new EngineFault(type, text));
    }
  }

  /** Gives the worker the named pack, and those before it, on which it builds. */
  async #addPacks(session, last) {
    const { packs } = this.#config;
    const wanted = packs.slice(0, packs.findIndex(({ name }) => name === last) + 1);
    const contents = await Promise.all(wanted.map((file) => this.#downloads.unpacked(file)));
    wanted.forEach(({ name }, index) => {
      if (session.fault || session.packs.has(name)) return;
      session.packs.add(name);
      session.worker.postMessage({ type: "pack", pack: contents[index] });
    });
  }

  // The policy lets no script be added to a running worker, so this library gets one of its own.
  async #decodeParquet(session, bytes, limits) {
    clearTimeout(session.watchdog);
    const script = await this.#downloads.script(this.#config.parquet);
    if (session.fault) return;
    this.#restartWatchdog(session);
    const url = URL.createObjectURL(script);
    const decoder = session.decoder = moduleWorker(url);
    try {
      const { data } = await new Promise((resolve, reject) => {
        decoder.onmessage = resolve;
        decoder.onerror = decoder.onmessageerror = (event) => {
          event.preventDefault();
          reject(new Error(event.message));
        };
        decoder.postMessage({ bytes, limits }, [bytes.buffer]);
      });
      this.#send(session, { type: "decoded", ...data }, data.batches.map(({ buffer }) => buffer));
    } finally {
      decoder.terminate();
      URL.revokeObjectURL(url);
    }
  }

  #prefetchLater(session) {
    if (session.prefetched) return;
    session.prefetch = setTimeout(async () => {
      session.prefetched = true;
      try {
        for (const { name } of this.#config.packs) {
          if (name !== ON_FIRST_USE) await this.#addPacks(session, name);
        }
      } catch {
        // A call that needs the pack fetches it again, and reports the fault then.
      }
    }, PREFETCH_DELAY_MS);
  }

  #showDownload() {
    if (!this.#session?.downloading) return;
    const fraction = this.#downloads.fraction(Object.values(this.#config.files));
    this.#listeners.onStartProgress(DOWNLOAD_SHARE * fraction);
  }

  #end(session, fault) {
    if (session.fault) return;
    session.fault = fault;
    this.#session = null;
    clearTimeout(session.watchdog);
    clearTimeout(session.prefetch);
    session.worker?.terminate();
    session.decoder?.terminate();
    if (session.url) URL.revokeObjectURL(session.url);
    if (fault.kind !== "stopped") console.error(fault.message);
    if (session.pending) session.pending.reject(fault);
    else if (fault.kind !== "stopped") this.#listeners.onFault(fault);
    if (fault.kind === "unsupported") {
      dispatchEvent(new CustomEvent("cannot-run", { detail: fault.kind }));
    }
  }
}

function moduleWorker(url) {
  try {
    return new Worker(url, { type: "module" });
  } catch (error) {
    throw new EngineFault("unsupported", `${error}`);
  }
}

function asFault(error) {
  if (error instanceof EngineFault) return error;
  const detail = `${error}`;
  if (error instanceof RangeError || /out of memory/i.test(detail)) {
    return new EngineFault("memory", detail);
  }
  // The interpreter uses a part of WebAssembly that this browser lacks or has switched off.
  return new EngineFault(error?.name === "CompileError" ? "unsupported" : "crashed", detail);
}
