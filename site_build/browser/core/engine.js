// This module runs the page's one Python. It starts the worker, queues questions, and notices a failure or a hang.
// The messages are listed in workers/python/worker.js.

import { fetchBytes, startWorker, urlOf } from "./files.js";
import { asScripts, built } from "./site.js";

/**
 * @typedef {object} Question
 * @property {string[]} packs
 * @property {string} message
 * @property {object} [key]
 * @property {(reply: any) => void} resolve
 * @property {(error: Error) => void} reject
 */

/** The worker may be silent for this long. A download that trickles is not silent. */
const PATIENCE_SECONDS = 20;
/** After this long with no word from a new worker, see whether its script is still arriving. */
const FOLLOW_AFTER_SECONDS = 5;

/** @type {Question[]} */
const waiting = [];
/** @type {Question | undefined} */
let running;
/** @type {Session | undefined} */
let session;
/** @type {Error | undefined} This is why Python did not start. It stands until `restart`. */
let failure;
/** @type {RequestCache} After a failure, the browser's copies are suspect. */
let cache = "default";
let heap = 0;

/**
 * Begin loading Python and these packs, if that has not begun.
 * @param {string[]} packs
 */
export function start(packs) {
  if (failure) return;
  session ??= new Session();
  session.load(withNeeds(packs));
}

/**
 * Return Python's reply, or null if a newer question with the same key has been asked since.
 * @param {string[]} packs
 * @param {object} message
 * @param {object} [key]
 * @returns {Promise<any>}
 */
export function ask(packs, message, key) {
  return new Promise((resolve, reject) => {
    if (failure) return reject(failure);
    const question = { packs, message: JSON.stringify(message), key, resolve, reject };
    if (key && running?.key === key) running.resolve(null);
    const older = key ? waiting.findIndex((other) => other.key === key) : -1;
    if (older < 0) waiting.push(question);
    else waiting.splice(older, 1, question)[0].resolve(null);
    start(packs);
    advance();
  });
}

/** Forget a failed start, so that Python starts afresh. A Python that works is left alone. */
export function restart() {
  failure = undefined;
  start([]);
}

/** Return the size of Python's memory at its last answer. It never shrinks. */
export const heapBytes = () => heap;

// Benchmarks, tests and the console reach the engine through this global.
Object.assign(globalThis, { tablesideEngine: { ask, restart, heapBytes } });

/** @param {string[]} packs */
function withNeeds(packs) {
  const { needs } = built.runtime;
  return packs.flatMap((name) => [name, ...(Object.hasOwn(needs, name) ? needs[name] : [])]);
}

function advance() {
  if (running || !waiting.length) return;
  running = /** @type {Question} */ (waiting.shift());
  start(running.packs);
  session?.send({ message: running.message, needs: withNeeds(running.packs) });
}

/** @param {(question: Question) => void} settle */
function finish(settle) {
  const question = running;
  running = undefined;
  if (question) settle(question);
  advance();
}

/** A session is the life of one worker, from its start until it fails. */
class Session {
  /** @type {Set<string>} */
  #packs = new Set();
  /** @type {Promise<unknown>} */
  #sending = Promise.resolve();
  #worker = startWorker(
    built.runtime.worker,
    (data) => this.#hear(data),
    (error) => this.#fail(error),
  );
  // Seconds are counted rather than timed, so that a phone's sleep is not taken for a hang.
  #clock = setInterval(() => this.#tick(), 1000);
  #silence = 0;
  #hasSpoken = false;
  #isReady = false;

  /** @param {string[]} wanted */
  load(wanted) {
    const { base, packs: paths, wasm } = built.runtime;
    const isFirst = !this.#packs.size;
    const names = [...new Set([...base, ...wanted])].filter(
      (name) => !this.#packs.has(name) && Object.hasOwn(paths, name),
    );
    if (!names.length) return;
    for (const name of names) this.#packs.add(name);
    const packs = Object.fromEntries(names.map((name) => [name, download(paths[name])]));
    const first = isFirst ? { wasm: download(wasm), base } : undefined;
    const filled = Promise.all([...Object.values(packs), ...(first ? [first.wasm] : [])].map(fill));
    this.send({ packs, ...first }, filled);
  }

  /** @param {object} message @param {Promise<unknown>} [filled] */
  send(message, filled) {
    if (this.#isReady) this.#silence = 0;
    if (!asScripts) return this.#worker.post(message);
    this.#sending = Promise.all([this.#sending, filled]).then(() => this.#worker.post(message));
  }

  /** @param {any} data */
  #hear(data) {
    this.#silence = 0;
    this.#hasSpoken = true;
    this.#isReady ||= data.ready;
    heap = data.heap ?? heap;
    if (data.fatal) this.#fail(new Error(data.fatal));
    else if (data.reply !== undefined) finish((question) => question.resolve(JSON.parse(data.reply)));
    else if (data.wants) finish((question) => askAgain(question, data.wants));
    else if (data.error) {
      if (this.#packs.delete(data.lost)) cache = "reload";
      finish((question) => question.reject(new Error(data.error)));
    }
  }

  #tick() {
    if (this.#isReady && !running) return;
    this.#silence += 1;
    if (this.#silence === FOLLOW_AFTER_SECONDS && !this.#hasSpoken && !asScripts) this.#followScript();
    if (this.#silence < PATIENCE_SECONDS) return;
    const what = this.#isReady ? "This calculation was stopped" : "Python did not start";
    this.#fail(new Error(`${what}: it made no progress for ${PATIENCE_SECONDS} seconds.`));
  }

  /** A worker cannot report on its own script's download, so watch the same download from here. */
  async #followScript() {
    this.#hasSpoken = true;
    try {
      const reader = (await fetch(urlOf(built.runtime.worker))).body?.getReader();
      while (reader && !(await reader.read()).done) this.#silence = 0;
    } catch {
      // The worker's own failure, or its silence, will be reported.
    }
  }

  /** @param {Error} error */
  #fail(error) {
    if (session !== this) return;
    session = undefined;
    this.#worker.stop();
    clearInterval(this.#clock);
    // Once Python has started, only the running question is to blame, and the rest get a new worker.
    if (!this.#isReady) {
      failure = error;
      cache = "reload";
      for (const question of waiting.splice(0)) question.reject(error);
    }
    finish((question) => question.reject(error));
  }
}

/** @param {Question} question @param {string} pack */
function askAgain(question, pack) {
  const newer = question.key && waiting.find(({ key }) => key === question.key);
  if (newer) newer.packs = [...newer.packs, pack];
  else waiting.unshift({ ...question, packs: [...question.packs, pack] });
}

/** @param {string} path */
function download(path) {
  return { path, url: urlOf(path), cache };
}

/**
 * Fetch a download's bytes for the worker, if this is the zip, where only the page can read them.
 * @param {{ path: string, bytes?: Uint8Array, fault?: string }} download
 */
async function fill(download) {
  if (!asScripts) return;
  try {
    download.bytes = await fetchBytes(download.path);
  } catch (error) {
    download.fault = /** @type {Error} */ (error).message;
  }
}
