// These functions check files against the site's list of them, which site_build/offline/listing.py writes. A version of
// the site is that list. Pages and the service worker share this module.

/** @typedef {{ digest: string, size: number, type: string, book?: string, main?: string }} Entry */
/** @typedef {{ script: string, books: Record<string, string>, files: Record<string, Entry> }} Listing */

export const LISTING = "tableside-files.json";
export const WORKER = "tableside-worker.js";

/**
 * Return whether a file is named by its content, and so is the same in every version that has it.
 * @param {string} path
 */
export function isNamedByContent(path) {
  return /^assets\/(tableside|javascripts|stylesheets)\/.*\.[0-9a-f]{8,}\./.test(path);
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
export async function digestOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 10);
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Return whether these bytes are the file that was built. A page may have grown outside its <main>, as when a host adds
 * a script.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {Entry} entry
 * @param {Listing} listing
 */
export async function isIntact(bytes, entry, listing) {
  if (bytes.length === entry.size) return (await digestOf(bytes)) === entry.digest;
  if (!entry.main || bytes.length < entry.size) return false;
  const page = new TextDecoder().decode(bytes);
  const main = new TextEncoder().encode(/<main.*<\/main>/s.exec(page)?.[0]);
  return page.includes(listing.script) && page.includes("</html>") && (await digestOf(main)) === entry.main;
}
