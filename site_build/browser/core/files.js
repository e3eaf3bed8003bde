// This module fetches the site's own files, from any host or from a disk. Paths are relative to the site's root.

import { asScripts, built, portable, root } from "./site.js";

const UNZIP = "Unzip the whole folder again, and open it from there.";
export const NOT_PACKED =
  "This folder was built for a web host, so from a disk its links, calculators and search do not work. " +
  "For an edition that opens from a disk, run “tableside pack”.";

/** @param {string} path */
export const urlOf = (path) => new URL(path.split("/").map(encodeURIComponent).join("/"), root).href;

/** @param {string} path */
const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function fetchBytes(path, options) {
  if (portable && !built.isPacked) throw new Error(NOT_PACKED);
  if (portable || (asScripts && path.startsWith("assets/tableside/"))) return decode(await fetchAsScript(path));
  const unreachable = () => {
    throw new Error(`${nameOf(path)} could not be downloaded. Check your connection.`);
  };
  const response = await fetch(urlOf(path), options).catch(unreachable);
  if (!response.ok) {
    throw new Error(`${nameOf(path)} is missing from the site (HTTP ${response.status}). Reloading the page may help.`);
  }
  return new Uint8Array(await response.arrayBuffer().catch(unreachable));
}

/** @param {string} path */
export async function fetchText(path) {
  return new TextDecoder().decode(await fetchBytes(path));
}

/**
 * Start a classic worker. It runs from its own address, which a strict Content-Security-Policy demands; if that fails,
 * as it does from a file or with a wrong MIME type, it runs from a copy. Messages sent meanwhile are kept.
 * @param {string} path
 * @param {(data: any) => void} onMessage
 * @param {(error: Error) => void} onFailure This is called at most once, and the worker is then stopped.
 */
export function startWorker(path, onMessage, onFailure) {
  /** @type {Worker | undefined} */
  let worker;
  /** @type {unknown[] | null} This is null once the worker has shown that it runs. */
  let unheard = [];
  let stopped = false;

  function stop() {
    stopped = true;
    worker?.terminate();
  }

  /** @param {Error} error */
  function fail(error) {
    if (stopped) return;
    stop();
    onFailure(error);
  }

  /** @param {string} url @param {(detail?: string) => void} onRefusal */
  function run(url, onRefusal) {
    if (stopped) return;
    try {
      worker = new Worker(url);
    } catch {
      return queueMicrotask(onRefusal);
    }
    worker.onmessage = ({ data }) => {
      unheard = null;
      if (!stopped) onMessage(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      worker?.terminate();
      worker = undefined;
      if (unheard) onRefusal(event.message);
      else fail(new Error(`${nameOf(path)} stopped: ${event.message}`));
    };
    for (const message of unheard ?? []) worker.postMessage(message);
  }

  /** @param {string} [detail] This is given only if the script ran, or failed to parse. */
  function giveUp(detail) {
    const why = detail
      ? `arrived damaged or incomplete, or this browser is too old to run it (${detail})`
      : "was blocked: the host must serve it as JavaScript, and its Content-Security-Policy must allow workers";
    fail(new Error(`${nameOf(path)} ${why}.`));
  }

  /** @param {string} [detail] */
  function runCopy(detail) {
    fetchBytes(path, { cache: "reload" }).then((bytes) => {
      const copy = URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
      run(copy, (again) => giveUp(again || detail));
    }, fail);
  }

  if (asScripts) runCopy();
  else run(urlOf(path), runCopy);

  return {
    stop,
    /** @param {unknown} message */
    post(message) {
      unheard?.push(message);
      worker?.postMessage(message);
    },
  };
}

/** @type {Map<string, string>} */
const delivered = new Map();
/** @type {Map<string, Promise<string>>} */
const awaited = new Map();

if (asScripts) Object.assign(globalThis, { tablesideDeliver: delivered.set.bind(delivered) });

/**
 * A page opened from a file cannot fetch, but can run a script. So the portable edition has one for each file,
 * at its path plus ".js", which calls `tablesideDeliver(path, base64)`.
 * @param {string} path
 */
function fetchAsScript(path) {
  const arrival =
    awaited.get(path) ??
    new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = urlOf(`${path}.js`);
      script.onload = script.onerror = (event) => {
        const base64 = delivered.get(path);
        delivered.delete(path);
        awaited.delete(path);
        script.remove();
        const fault = /** @type {Event} */ (event).type === "load" ? "damaged" : "missing";
        if (base64 !== undefined) resolve(base64);
        else if (portable) reject(new Error(`${nameOf(path)}.js is ${fault}. ${UNZIP}`));
        else reject(new Error(`${nameOf(path)}.js could not be downloaded. Check your connection.`));
      };
      document.head.append(script);
    });
  awaited.set(path, arrival);
  return arrival;
}

/**
 * @param {string} base64
 * @returns {Uint8Array<ArrayBuffer>}
 */
function decode(base64) {
  try {
    if ("fromBase64" in Uint8Array) return /** @type {any} */ (Uint8Array).fromBase64(base64);
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return bytes;
  } catch {
    throw new Error(`A file of this site is damaged. ${portable ? UNZIP : "Reloading the page may help."}`);
  }
}
