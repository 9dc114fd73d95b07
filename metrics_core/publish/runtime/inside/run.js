// Usage: deno run run.js PYODIDE_FOLDER SCRIPT.py [MOUNT_POINT=FOLDER ...]
// The script works in the current folder, and finds Pyodide's own files in /pyodide.
// If the folder has boot.zip and start.pack, Python starts from them, as it does in the browser.

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [indexURL, script, ...mounts] = Deno.args;
const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")).href);

const asInTheBrowser = existsSync("boot.zip") && {
  stdLibURL: resolve("boot.zip"),
  fsInit: (fs) => fs.writeFile("/start.pack", Deno.readFileSync("start.pack")),
};
// Without indexURL, Pyodide reads its folder from a stack trace, and parentheses mislead it.
const pyodide = await loadPyodide({ indexURL, ...asInTheBrowser });
pyodide.mountNodeFS("/pyodide", indexURL);
pyodide.mountNodeFS("/job", Deno.cwd());
for (const mount of mounts) pyodide.mountNodeFS(...mount.split(/=(.*)/, 2));
pyodide.FS.chdir("/job");
try {
  pyodide.runPython(Deno.readTextFileSync(script), { filename: script });
} catch (error) {
  console.error(error.message);
  Deno.exit(1);
}
