// This module registers the site's service worker, and talks to it from a page. Another site on the same host may have
// one too, even above ours.

import { urlOf } from "../core/files.js";
import { root } from "../core/site.js";
import { WORKER } from "./listing.js";

const PATIENCE_SECONDS = 10;

/** Return why this browser cannot save the site at this address, or "" if it can. */
export function obstacle() {
  if (!isSecureContext) return "A browser saves a site only over https, and this one is on plain http.";
  try {
    if (navigator.serviceWorker && navigator.locks && caches) return "";
  } catch {
    // Storage is switched off.
  }
  return "This browser does not let sites be saved. A private window may be the cause.";
}

export async function registration() {
  const found = await navigator.serviceWorker.getRegistration(root).catch(() => undefined);
  return found?.scope === root.href ? found : undefined;
}

/** Register the service worker, and resolve once it is serving. */
export async function register() {
  const made = await navigator.serviceWorker.register(urlOf(WORKER)).catch(explainRefusal);
  if (!made) throw new Error("This browser does not let sites be saved.");
  const worker = made.installing ?? made.waiting ?? made.active;
  while (worker && worker.state !== "activated") {
    if (worker.state === "redundant") return explainRefusal();
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

/**
 * Throw an error that says why the worker was refused. Browsers word their refusals differently, so this looks at the
 * file itself.
 * @returns {Promise<never>}
 */
async function explainRefusal() {
  const reply = await fetch(urlOf(WORKER), { cache: "no-store", mode: "same-origin" }).catch(() => undefined);
  if (!reply) throw new Error("The connection to the site was lost.");
  if (!reply.ok) throw new Error(`${WORKER} is missing (HTTP ${reply.status}).`);
  const type = reply.headers.get("content-type") ?? "no type";
  if (!/(java|ecma)script/i.test(type)) throw new Error(`The host serves ${WORKER} as ${type}, not as JavaScript.`);
  throw new Error(`The browser refused ${WORKER}: it is damaged, or the browser's or the host's settings forbid it.`);
}

/**
 * Ask the worker which versions this page and all open pages are on. The answer is undefined if no worker of ours is
 * serving.
 * @param {string} [adopt] The version to hold this page to, if it came from the host.
 * @returns {Promise<{ mine: string, inUse: string[] } | undefined>}
 */
export async function askWorker(adopt = "") {
  const worker = (await registration())?.active;
  if (worker?.scriptURL !== urlOf(WORKER)) return undefined;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ adopt }, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, PATIENCE_SECONDS * 1000);
  });
}
