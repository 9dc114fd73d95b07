// Runs Python. It fetches nothing: the page checks each file and hands it over.
// The build puts Pyodide's two scripts and LOCK_FILE in front of this one (runtime/bundle.py).

{
  let bridge;
  let pyodide;
  // The work in hand. If it needs a pack or a decoded Parquet file, it is run again on arrival.
  let attempt = null;

  const heapBytes = () => pyodide._module.HEAPU8.length;
  const reportProgress = (text, fraction) => postMessage({ type: "progress", text, fraction });

  const reportFault = (error) => {
    const detail = String(error?.stack ?? error);
    const outOfMemory = /out of memory|MemoryError|allocat/i.test(`${error}`);
    postMessage({ type: outOfMemory ? "memory" : "crashed", text: `${error}\n${detail}` });
  };

  const run = (work) => {
    attempt = null;
    const answer = work();
    const gap = answer.indexOf(" ");
    const type = answer.slice(0, gap);
    if (type === "needs" || type === "parquet") attempt = work;
    const bytes = type === "parquet" ? wantedFile() : undefined;
    const message = { type, text: answer.slice(gap + 1), heapBytes: heapBytes(), bytes };
    postMessage(message, bytes ? [bytes.buffer] : []);
  };

  const wantedFile = () => {
    const file = bridge.parquet.wanted_file();
    const copy = file.toJs();
    file.destroy();
    return copy;
  };

  // What numerics/primitives.py borrows. Each works in the memory of Python's own array.
  const withBuffer = (object, type, use) => {
    const buffer = object.getBuffer(type);
    try {
      return use(buffer.data);
    } finally {
      buffer.release();
    }
  };
  const sortDoubles = (array) => void withBuffer(array, "f64", (doubles) => doubles.sort());
  const readDecimals = (text, array) => {
    const lines = withBuffer(text, "u8", (bytes) => new TextDecoder().decode(bytes));
    // `Number` would also take "", " " and "0x10", which are no decimals.
    if (/[^-+.\deE\n]/.test(lines)) return false;
    const cells = lines.split("\n");
    withBuffer(array, "f64", (doubles) => {
      for (let at = 0; at < cells.length; at++) doubles[at] = cells[at] ? Number(cells[at]) : NaN;
    });
    return true;
  };

  // Pyodide takes no ready-made module or library, so its two requests are answered here.
  const load = async ({ wasm, boot, start }) => {
    const { fetch } = globalThis;
    const { instantiateStreaming } = WebAssembly;
    globalThis.fetch = () => Promise.resolve(new Response(boot));
    WebAssembly.instantiateStreaming = async (_response, imports) => {
      try {
        return { module: wasm, instance: await WebAssembly.instantiate(wasm, imports) };
      } catch (error) {
        reportFault(error); // Pyodide would only log it, and wait for ever.
        throw error;
      }
    };
    pyodide = await globalThis.loadPyodide({
      indexURL: `${location.origin}/`,
      stdLibURL: `${location.origin}/boot.zip`,
      lockFileContents: LOCK_FILE,
      createPyodideModule: _createPyodideModule,
      fsInit: (fs) => fs.writeFile("/start.pack", new Uint8Array(start), { canOwn: true }),
    });
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
    const module = pyodide.pyimport("bridge");
    const parquet = module.page_parquet;
    bridge = { start: module.start, call: module.call, addPack: module.add_pack, parquet };
  };

  // The lock is freed only when this worker ends, which tells the page of a silent death.
  const holdLock = (name) =>
    navigator.locks?.request(name, () => {
      postMessage({ type: "locked" });
      return new Promise(() => {});
    }).catch(() => {}); // Locks are refused where site data is blocked; the watchdog remains.

  const handlers = {
    lock: ({ name }) => holdLock(name),
    start: async (files) => {
      await load(files);
      run(() => bridge.start(sortDoubles, readDecimals));
    },
    call: ({ request, data }) => run(() => bridge.call(request, data, reportProgress)),
    pack: ({ pack }) => bridge.addPack(new Uint8Array(pack)),
    resume: () => run(attempt),
    decoded: ({ summary, batches }) => {
      bridge.parquet.add_decoded(summary, batches);
      run(attempt);
    },
  };

  globalThis.onmessage = async ({ data: message }) => {
    try {
      await handlers[message.type](message);
    } catch (error) {
      reportFault(error);
    }
  };
  globalThis.onmessageerror = () => reportFault(new Error("messageerror"));
  postMessage({ type: "loaded" });
}
