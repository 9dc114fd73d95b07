// Usage: deno run run.js PYODIDE_VERSION SCRIPT.py [MOUNT_POINT=FOLDER ...]
// The script works in the current folder, and finds Pyodide's own files in /pyodide.
// If the folder has boot.zip and start.pack, Python starts from them, as it does in the browser.

import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const [version, script, ...mounts] = Deno.args;
const specifier = `npm:pyodide@${version}/pyodide.mjs`;
const { loadPyodide } = await import(specifier);

const pyodide = await loadPyodide(
  existsSync("boot.zip")
    ? {
      stdLibURL: resolve("boot.zip"),
      fsInit: (fs) => fs.writeFile("/start.pack", Deno.readFileSync("start.pack")),
    }
    : {},
);
pyodide.mountNodeFS("/pyodide", dirname(fileURLToPath(import.meta.resolve(specifier))));
pyodide.mountNodeFS("/job", Deno.cwd());
for (const mount of mounts) pyodide.mountNodeFS(...mount.split(/=(.*)/, 2));
pyodide.FS.chdir("/job");
try {
  pyodide.runPython(Deno.readTextFileSync(script), { filename: script });
} catch (error) {
  console.error(error.message);
  Deno.exit(1);
}
