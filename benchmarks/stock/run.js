// Runs one of our functions in this Pyodide, for work that the page never does on its own.

import { loadPyodide } from "./pyodide/pyodide.mjs";

onmessage = async ({ data: [module, name, ...args] }) => {
  const pyodide = await loadPyodide();
  pyodide.unpackArchive(await (await fetch("project.zip")).arrayBuffer(), "zip");
  postMessage(pyodide.pyimport(module)[name](...args));
};
