// Usage: deno run bundle.js NODE_MODULES ENTRY.js OUTPUT.js
// Joins a module with its imports. `deno bundle` would download a native esbuild that no lock
// file pins, so this runs the pinned WebAssembly one, which reads files only through a plugin.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [packages, entry, output] = Deno.args;
const bundler = join(packages, "esbuild-wasm");
const esbuild = await import(pathToFileURL(join(bundler, "esm/browser.js")).href);
const wasmModule = await WebAssembly.compile(Deno.readFileSync(join(bundler, "esbuild.wasm")));
await esbuild.initialize({ wasmModule, worker: false });

function mainFile(name) {
  const { exports, main } = JSON.parse(Deno.readTextFileSync(join(packages, name, "package.json")));
  const conditions = exports?.["."];
  return join(packages, name, (conditions?.browser ?? conditions)?.import ?? main);
}

function setup(build) {
  build.onResolve({ filter: /./ }, ({ kind, path, importer }) => {
    if (kind === "entry-point") return { path, namespace: "disk" };
    const file = path.startsWith(".") ? join(importer, "..", path) : mainFile(path);
    return { path: file, namespace: "disk", sideEffects: false };
  });
  build.onLoad({ filter: /./ }, ({ path }) => ({ contents: Deno.readFileSync(path) }));
}

const { outputFiles } = await esbuild.build({
  entryPoints: [entry],
  bundle: true,
  format: "esm",
  minify: true,
  write: false,
  plugins: [{ name: "disk", setup }],
});
Deno.writeFileSync(output, outputFiles[0].contents);
await esbuild.stop();
