// This module holds what the linker puts in place of a dynamic import, so that code is fetched only when it is used.

import { urlOf } from "./files.js";
import { built } from "./site.js";

/** @type {Map<string, Promise<unknown>>} */
const loads = new Map();

/**
 * Fetch a module, and return its exports. After a failure, the next call tries again.
 * @param {string} name
 */
export function load(name) {
  const loading =
    loads.get(name) ??
    new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = urlOf(built.later[name]);
      script.onload = script.onerror = () => {
        script.remove();
        const exports = /** @type {any} */ (globalThis).tablesideModules[name];
        if (exports) return resolve(exports);
        loads.delete(name);
        reject(new Error("Part of this site could not be loaded. Check the connection, and try again."));
      };
      document.head.append(script);
    });
  loads.set(name, loading);
  return loading;
}
