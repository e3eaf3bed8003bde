// Run by Node in a folder that holds Pyodide and survey.py: answers one request a line.

import { boot } from "../browser/workers/python/interpreter.js";

const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { pathToFileURL } = require("node:url");

async function serve() {
  const { default: create } = await import(pathToFileURL("pyodide.asm.mjs").href);
  const python = await boot(create, WebAssembly.compile(readFileSync("pyodide.asm.wasm")), [
    ["/lib/python314.zip", readFileSync("python_stdlib.zip")],
    ["/lib/python3.14/survey.py", readFileSync("survey.py")],
  ]);
  for await (const line of createInterface({ input: process.stdin })) {
    process.stdout.write(`${python.call("survey", "answer", line)}\n`);
  }
}

serve();
