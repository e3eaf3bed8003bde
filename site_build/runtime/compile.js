// Node runs this after Pyodide's script, in a folder that holds Pyodide and survey.py. It passes each line of its input
// to survey.py as a request, and writes each reply as a line.

import { boot } from "../browser/workers/python/interpreter.js";

const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { pathToFileURL } = require("node:url");

async function serve() {
  globalThis.location = pathToFileURL(__filename); // The adapted script asks where it is, as in a worker.
  const python = await boot(_createPyodideModule, WebAssembly.compile(readFileSync("pyodide.asm.wasm")), [
    ["/lib/python314.zip", readFileSync("python_stdlib.zip")],
    ["/lib/python3.14/survey.py", readFileSync("survey.py")],
  ]);
  for await (const line of createInterface({ input: process.stdin })) {
    process.stdout.write(`${python.call("survey", "answer", line)}\n`);
  }
}

serve().then(() => process.exit()); // Pyodide holds a message port open, which would keep Node alive.
