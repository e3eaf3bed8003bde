// This module downloads the host's own copies of the site's files, and checks them against their list.

import { urlOf } from "../core/files.js";
import { built } from "../core/site.js";
import { digestOf, isIntact, isNamedByContent, LISTING } from "./listing.js";

/** @typedef {import("./listing.js").Listing} Listing */

const PATIENCE_SECONDS = 30;

/** The host cannot be reached, which is normal in a basement. */
export class Unreachable extends Error {}

/**
 * Fetch the host's list of files and return it with its version, or return "preview" if the host is one.
 * @returns {Promise<{ version: string, listing: Listing } | "preview">}
 */
export async function latestVersion() {
  const { response, bytes } = await read(urlOf(LISTING), "no-store");
  if (!response.ok) throw new Error(`The host no longer has this site's list of files (HTTP ${response.status}).`);
  try {
    const listing = JSON.parse(new TextDecoder().decode(bytes));
    if (listing.preview) return "preview";
    if (listing.books && listing.files[listing.script]) return { version: await digestOf(bytes), listing };
  } catch {
    // The error is thrown below.
  }
  throw new Error("The site's list of files arrived damaged or incomplete.");
}

/**
 * Download a file and return it as it is to be saved: with its true type, and the host's other headers, such as its
 * Content-Security-Policy.
 * @param {string} path
 * @param {Listing} listing
 * @param {(bytes: number) => void} onProgress How much of it has arrived.
 */
export async function download(path, listing, onProgress) {
  const entry = listing.files[path];
  // Some hosts redirect index.html to its folder. The zip's hosts may refuse a folder.
  const url = urlOf(built.isPacked ? path : path.replace(/(^|\/)index\.html$/, "$1"));
  // The browser's cache already has the runtime. On a second try, the query gets past any cache on the way.
  /** @type {[string, RequestCache][]} */
  const tries = [
    [url, isNamedByContent(path) ? "force-cache" : "no-store"],
    [`${urlOf(path)}?${entry.digest}`, "no-store"],
  ];
  let fault = "";
  for (const [address, cache] of tries) {
    const { response, bytes } = await read(address, cache, onProgress);
    // An intact file is taken whatever its status, since some hosts give 404.html with a 404.
    if (await isIntact(bytes, entry, listing)) {
      const headers = new Headers(response.headers);
      for (const name of ["content-disposition", "content-encoding", "content-length", "vary"]) headers.delete(name);
      headers.set("content-type", entry.type);
      return new Response(bytes, { headers });
    }
    fault = response.ok ? "arrived damaged, or was changed by the host" : `is missing (HTTP ${response.status})`;
  }
  throw new Error(`${path} ${fault}.`);
}

/**
 * @param {string} url
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} [onProgress]
 */
async function read(url, cache, onProgress) {
  const stalled = new AbortController();
  // Seconds are counted rather than timed, so that a phone's sleep is not taken for a stall.
  let silence = 0;
  const clock = setInterval(() => ++silence > PATIENCE_SECONDS && stalled.abort(), 1000);
  try {
    // With same-origin, a Wi-Fi sign-in page's redirect is not followed.
    const response = await fetch(url, { cache, mode: "same-origin", priority: "low", signal: stalled.signal });
    let arrived = 0;
    const counting = new TransformStream({
      transform(chunk, next) {
        silence = 0;
        arrived += chunk.length;
        onProgress?.(arrived);
        next.enqueue(chunk);
      },
    });
    return { response, bytes: new Uint8Array(await new Response(response.body?.pipeThrough(counting)).arrayBuffer()) };
  } catch {
    throw new Unreachable("The connection to the site was lost.");
  } finally {
    clearInterval(clock);
  }
}
