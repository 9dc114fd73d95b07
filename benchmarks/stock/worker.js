import { loadPyodide } from "./pyodide/pyodide.mjs";

const [pyodide, jinja] = await Promise.all([
  loadPyodide(),
  fetch("jinja.zip").then((response) => response.arrayBuffer()),
]);
pyodide.unpackArchive(jinja, "zip");
pyodide.pyimport("jinja2");
postMessage("ready");
