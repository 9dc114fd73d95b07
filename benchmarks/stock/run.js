// Runs one of our functions in this Pyodide, for work that the page never does on its own.

import { loadPyodide } from "./pyodide/pyodide.mjs";

onmessage = async ({ data: [module, name, ...args] }) => {
  try {
    const pyodide = await loadPyodide();
    pyodide.unpackArchive(await (await fetch("project.zip")).arrayBuffer(), "zip");
    postMessage(pyodide.pyimport(module)[name](...args));
  } catch (error) {
    reportError(error); // A rejected promise would not reach the page, which would wait for ever.
  }
};
