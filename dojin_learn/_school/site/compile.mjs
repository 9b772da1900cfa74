// Runs `compiled` of `archives.py` in Pyodide under Node, from standard input to standard output.
import { join, sep } from "node:path";
import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [folder, lockFileContents, compiler] = process.argv.slice(2);
const sources = new Uint8Array(await buffer(process.stdin));
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const python = await loadPyodide({
  indexURL: folder + sep,
  lockFileContents,
  env: { PYTHONNODEBUGRANGES: "1" }, // as in `worker.js`
  stdout: console.error,
});
python.runPython(readFileSync(compiler, "utf8"));
process.stdout.write(python.globals.get("compiled")(sources).toJs());
