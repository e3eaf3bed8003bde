// This is the service worker. It only serves the saved site: pages do the saving (browser/offline/saving.js).
//
// A navigation gets the current version, and its tab is held to that version for as long as the page lives.
// A page that came from the host is held to none and keeps to the host, until it asks to be adopted.
//
// In:  {adopt}          a version to hold the sender to, if it is held to none; or empty
// Out: {mine, inUse}    on the port sent: the sender's version, and those of all open pages

import { isIntact, isNamedByContent } from "../../offline/listing.js";
import { keyOf, Store } from "../../offline/store.js";

/** @typedef {import("../../offline/listing.js").Listing} Listing */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = new URL(worker.registration.scope);
const store = new Store(root);
/**
 * This gives the version that each client is held to. It is also in the store, since an idle worker is stopped.
 * @type {Map<string, string>}
 */
const held = new Map();

/** @param {string} client */
async function versionOf(client) {
  return held.get(client) ?? (await store.text(`tab/${client}`));
}

/** @param {string} client @param {string} version */
async function hold(client, version) {
  held.set(client, version);
  await store.put(`tab/${client}`, version).catch(() => {}); // A full disk must not stop a page.
}

/** @param {string} one @param {string} other */
const isAlike = (one, other) => one.toLowerCase() === other.toLowerCase();

/**
 * Return the file that a host would give for this address, if the version has it.
 * @param {URL} url
 * @param {Listing} listing
 */
function find(url, listing) {
  let path = url.pathname.slice(root.pathname.length);
  try {
    path = decodeURIComponent(path);
  } catch {
    // The path is not escaped, so it is used as it stands.
  }
  const guesses = /(^|\/)$/.test(path) ? [`${path}index.html`] : [path, `${path}.html`, `${path}/index.html`];
  const found =
    guesses.find((guess) => Object.hasOwn(listing.files, guess)) ??
    // Some hosts redirect every address to lower case, and that is then the reader's address for the page.
    Object.keys(listing.files).find((each) => guesses.some((guess) => isAlike(each, guess)));
  if (!found) return undefined;
  return { path: found, entry: listing.files[found], lacksSlash: isAlike(found, guesses[2] ?? "") };
}

/**
 * Answer a request from the version that its page is held to, or from the host if that has no copy.
 * @param {FetchEvent} event
 */
async function answer(event) {
  const { request, clientId, resultingClientId } = event;
  const url = new URL(request.url);
  const isNavigation = request.mode === "navigate";
  const own = await (isNavigation ? store.text("current") : versionOf(clientId));
  const listing = await store.listing(own || (await store.text("current")));
  const file = listing && find(url, listing);
  if (!listing || !file || !(own || isNamedByContent(file.path))) {
    if (!isNavigation) return fetch(request);
    return fetch(request).catch(() => {
      if (own) event.waitUntil(hold(resultingClientId, own));
      return notFound(listing);
    });
  }
  if (file.lacksSlash) return Response.redirect(`${url.origin}${url.pathname}/${url.search}`);

  /** @param {Response} copy */
  const isSound = async (copy) => isIntact(new Uint8Array(await copy.clone().arrayBuffer()), file.entry, listing);
  let response = await store.get(keyOf(file.entry));
  // A page asks like this after a failure, when the saved copy is suspect too.
  if (response && request.cache === "reload" && !(await isSound(response).catch(() => false))) {
    await store.delete([keyOf(file.entry)]);
    response = undefined;
  }
  if (!response) {
    // Its book was left out, or the browser has dropped it. The host may have moved on to another version.
    response = await (isNavigation ? fetch(request).catch(notSaved) : fetch(request));
    if (response.status !== 200 || isNamedByContent(file.path)) return response;
    if (!(await isSound(response))) {
      return isNavigation ? response : new Response("The site has been updated.", { status: 409 });
    }
  }
  if (own && resultingClientId) event.waitUntil(hold(resultingClientId, own));
  return response;
}

/** @param {Listing | undefined} listing */
async function notFound(listing) {
  const entry = listing?.files["404.html"];
  const page = entry && (await store.get(keyOf(entry)));
  return page ? new Response(page.body, { status: 404, headers: page.headers }) : notSaved();
}

function notSaved() {
  const page = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>Not saved</title><h1>This page is not saved on this device</h1>
<p>There is no connection to the site. <a href="${root.href.replaceAll("&", "&amp;")}">Open what is saved</a>.`;
  return new Response(page, { status: 503, headers: { "content-type": "text/html; charset=utf-8" } });
}

/**
 * Hold a page that came from the host to a version, along with any workers that it has started.
 * @param {string} page
 * @param {string} version
 */
async function adopt(page, version) {
  await worker.clients.claim();
  const workers = await worker.clients.matchAll({ type: "worker" });
  for (const client of [page, ...workers.map(({ id }) => id)]) {
    if (!(await versionOf(client))) await hold(client, version);
  }
}

/** Forget closed pages, and give the versions of the rest. */
async function versionsInUse() {
  const stored = (await store.keys()).filter((key) => key.startsWith("tab/")).map((key) => key.slice("tab/".length));
  const versions = [];
  for (const client of new Set([...stored, ...held.keys()])) {
    // Unlike matchAll, this waits for a page that is still opening.
    if (await worker.clients.get(client)) versions.push(await versionOf(client));
    else {
      held.delete(client);
      await store.delete([`tab/${client}`]);
    }
  }
  return versions;
}

/** @param {ExtendableMessageEvent} event */
async function reply({ data, source, ports }) {
  const page = /** @type {Client} */ (source).id;
  if (data.adopt) await adopt(page, data.adopt);
  ports[0].postMessage({ mine: await versionOf(page), inUse: await versionsInUse() });
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("message", (event) => event.waitUntil(reply(event)));
worker.addEventListener("fetch", (event) => {
  const { method, url, cache, mode } = event.request;
  // A page asks for the host's own copy, when saving, with no-store.
  const isForHost = cache === "no-store" && mode === "same-origin";
  if (method === "GET" && url.startsWith(root.href) && !isForHost) event.respondWith(answer(event));
});
