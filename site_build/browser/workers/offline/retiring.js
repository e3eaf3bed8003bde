// A preview serves this in place of any service worker, so that one left at its address stops showing saved pages.

const retiring = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

async function retire() {
  const tabs = await retiring.clients.matchAll({ type: "window" });
  await retiring.registration.unregister();
  await caches.delete(`tableside:${new URL(retiring.registration.scope).pathname}`);
  // With its fragment, the address would only scroll the page.
  for (const tab of tabs) tab.navigate(tab.url.split("#")[0]).catch(() => {});
}

retiring.addEventListener("install", () => retiring.skipWaiting());
retiring.addEventListener("activate", (event) => event.waitUntil(retire()));
