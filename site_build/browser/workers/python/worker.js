// This worker runs Python for the page. The build puts Pyodide's own script ahead of this one, in the same file.
//
// In:  {packs}           start these downloads; the first message adds {wasm, base}, and starts Python
//      {message, needs}  answer this once those packs are in; one at a time
// Out: {}                still working
//      {ready}           Python has started
//      {reply, heap}     the answer
//      {wants}           the message needs this pack too: send it, then the message again
//      {error, lost?}    the message failed, perhaps for want of that pack
//      {fatal}           Python did not start, or has crashed

import { compile, Explained, unpack } from "./downloads.js";
import { boot } from "./interpreter.js";

/** @typedef {import("./downloads.js").Download} Download */
/** @typedef {import("./interpreter.js").File} File */

const PROGRESS_EVERY_MS = 500;

/** @type {Map<string, Promise<File[]>>} */
const packs = new Map();
/** @type {Set<string>} */
const written = new Set();
/** @type {Promise<WebAssembly.Module>} */
let wasm;
/** @type {string[]} */
let base;
/** @type {Promise<import("./interpreter.js").Python>} */
let started;
let reportedAt = -Infinity;

function reportProgress() {
  if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
  reportedAt = performance.now();
  postMessage({});
}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof Explained) return error.message;
  return `Python stopped: ${/** @type {Error | undefined} */ (error)?.message ?? error}.`;
}

/** @param {string} name */
const filesOf = (name) => packs.get(name) ?? Promise.reject(new Explained(`This site has no ${name} calculators.`));

async function start() {
  written.clear();
  const files = Promise.all(base.map(filesOf)).then((all) => all.flat());
  const python = await boot(/** @type {any} */ (globalThis)._createPyodideModule, wasm, files);
  for (const name of base) written.add(name);
  reportProgress();
  python.call("_porter", "answer", "");
  postMessage({ ready: true, heap: python.heapBytes() });
  return python;
}

/** @param {string} message @param {string[]} needs */
async function answer(message, needs) {
  const python = await started;
  for (const name of needs.filter((name) => !written.has(name))) {
    try {
      python.write(await filesOf(name));
      written.add(name);
    } catch (error) {
      return { error: explain(error), lost: name };
    }
  }
  const reply = python.call("_porter", "answer", message);
  const rest = reply.slice(1);
  if (reply[0] === "=") return { reply: rest, heap: python.heapBytes() };
  if (reply[0] === "!") return { error: `Python failed with ${rest}.` };
  if (written.has(rest)) throw new Explained(`Python could not find a module in the ${rest} pack.`);
  // A failed import leaves others half done, so only a fresh interpreter is sure to answer as CPython would.
  started = start();
  await started;
  return { wants: rest };
}

addEventListener("message", async ({ data }) => {
  try {
    reportProgress();
    if (!globalThis.WebAssembly) throw new Explained("This browser has no WebAssembly, or has it switched off.");
    if (!globalThis.DecompressionStream) throw new Explained("This browser is too old to run Python.");
    if (data.wasm) wasm = compile(data.wasm, reportProgress);
    for (const [name, download] of Object.entries(/** @type {Record<string, Download>} */ (data.packs ?? {}))) {
      const files = unpack(download, reportProgress);
      files.catch(() => {}); // A failure is reported to whichever message needs the pack.
      packs.set(name, files);
    }
    if (data.wasm) {
      base = data.base;
      started = start();
      await started;
    }
    if (data.message) postMessage(await answer(data.message, data.needs));
  } catch (error) {
    postMessage({ fatal: explain(error) });
  }
});
