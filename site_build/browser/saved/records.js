// This module stores characters and fights on this device, as one text under each key, written at once. What the
// browser refuses stays in memory, where it can still be exported, and is tried again with the next change.

import { PREFIX } from "../core/storage.js";

/** @type {Map<string, string>} */
const unsaved = new Map();
/** These records have been replaced, and are erased once nothing is unsaved. @type {Set<string>} */
const replaced = new Set();
/** @type {Set<(key: string | null) => void>} */
const watchers = new Set();
/** @type {"" | "full" | "unavailable"} */
let fault = "";

/** Return why the last change is not on the device, or "" if it is. */
export const trouble = () => (unsaved.size ? fault : "");

/** Return an id of twenty characters that sorts by time. `crypto.randomUUID` is missing over plain http. */
export function newId() {
  const random = [...crypto.getRandomValues(new Uint8Array(11))].map((byte) => (byte % 36).toString(36));
  return Date.now().toString(36).padStart(9, "0") + random.join("");
}

/** @param {string} key */
export function read(key) {
  if (replaced.has(key)) return null;
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** @param {string} prefix */
export function keys(prefix) {
  const found = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) found.add(key.slice(PREFIX.length));
  } catch {
    // Storage is blocked, so memory holds all there is.
  }
  return [...found].filter((key) => key.startsWith(prefix) && !replaced.has(key));
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function write(key, value) {
  unsaved.set(key, JSON.stringify(value));
  flush();
  tell(key);
}

/**
 * Write some records in place of others. The old ones stay on the device until all the new ones are safely there.
 * @param {[string, unknown][]} records
 * @param {string[]} old
 */
export function replace(records, old) {
  for (const [key, value] of records) unsaved.set(key, JSON.stringify(value));
  for (const key of old) replaced.add(key);
  flush();
  tell(null);
}

/**
 * Write every one of these records, or none.
 * @param {[string, unknown][]} records
 * @returns {"" | "full" | "unavailable"} Why none was written, or "" if all were.
 */
export function writeAll(records) {
  /** @type {[string, string | null][]} */
  const written = [];
  try {
    for (const [key, value] of records) {
      const before = localStorage.getItem(PREFIX + key);
      localStorage.setItem(PREFIX + key, JSON.stringify(value));
      written.unshift([PREFIX + key, before]);
    }
  } catch (error) {
    for (const [key, before] of written) {
      if (before === null) localStorage.removeItem(key);
      else localStorage.setItem(key, before);
    }
    return causeOf(error);
  }
  for (const [key] of records) unsaved.delete(key);
  tell(null);
  return "";
}

/** @param {string[]} doomed */
export function erase(doomed) {
  for (const key of doomed) {
    unsaved.delete(key);
    try {
      localStorage.removeItem(PREFIX + key);
    } catch {
      // It was only ever in memory.
    }
  }
  flush();
  tell(doomed.length === 1 ? doomed[0] : null);
}

/**
 * Call a function after each change, from this tab or another. The key is null if anything may have changed.
 * @param {(key: string | null) => void} watcher
 * @param {AbortSignal} [signal]
 */
export function watch(watcher, signal) {
  watchers.add(watcher);
  signal?.addEventListener("abort", () => watchers.delete(watcher));
}

function flush() {
  for (const [key, text] of unsaved) {
    try {
      localStorage.setItem(PREFIX + key, text);
      unsaved.delete(key);
    } catch (error) {
      fault = causeOf(error);
      // What replaces old records is written in order, so that a migration which is cut short can be run again.
      if (replaced.size) break;
    }
  }
  if (!unsaved.size) {
    for (const key of replaced) localStorage.removeItem(PREFIX + key);
    replaced.clear();
  }
  // A page that listens for this is kept out of the back-forward cache, so it listens only while it must.
  if (unsaved.size) addEventListener("beforeunload", holdOn);
  else removeEventListener("beforeunload", holdOn);
}

/** @param {Event} event */
const holdOn = (event) => event.preventDefault();

/** @param {unknown} error */
const causeOf = (error) => (/** @type {Error} */ (error).name === "QuotaExceededError" ? "full" : "unavailable");

/** @param {string | null} key */
function tell(key) {
  for (const watcher of [...watchers]) watcher(key);
}

addEventListener("storage", ({ key }) => {
  if (key === null || key.startsWith(PREFIX)) tell(key?.slice(PREFIX.length) ?? null);
});
// A page that comes back from the cache has missed the other tabs' changes.
addEventListener("pageshow", ({ persisted }) => persisted && tell(null));
