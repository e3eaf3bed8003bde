// This module brings the device's copy of the site up to the host's version. It downloads what is missing, checks it,
// and only then switches.

import { root, script } from "../core/site.js";
import { device } from "../core/storage.js";
import { download, latestVersion, Unreachable } from "./downloads.js";
import { isNamedByContent } from "./listing.js";
import { askWorker, obstacle, register, registration } from "./registration.js";
import { report, status } from "./status.js";
import { keyOf, Store } from "./store.js";

/** @typedef {import("./listing.js").Listing} Listing */

/** A larger download waits for the reader's word. */
const ASK_ABOVE_BYTES = 25_000_000;
const AT_ONCE = 3;

const store = new Store(root);
/** @type {BroadcastChannel | undefined} */
let otherTabs;
/** This is the version that this page was loaded from, once that is known. */
let shown = "";

/**
 * Return what the reader has chosen: the books left out, the version last agreed to, and whether the copy was removed.
 */
export function choice() {
  return { skipped: /** @type {string[]} */ ([]), agreed: "", isOff: false, ...device.get("offline", {}) };
}

/**
 * Return the paths of the files to save, less those of the books left out.
 * @param {Listing} listing
 */
function wanted({ files }) {
  const { skipped } = choice();
  return Object.keys(files).filter((path) => !skipped.includes(files[path].book ?? ""));
}

/** @param {string[]} paths @param {Listing} listing */
const sizeOf = (paths, { files }) => paths.reduce((sum, path) => sum + files[path].size, 0);

/** Wait until the page has loaded and no calculator is waiting, so that saving never delays an answer. */
async function lull() {
  while (document.readyState !== "complete" || document.querySelector('ts-calculator[data-state="loading"]')) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

/**
 * Report what is saved.
 * @param {boolean} isLatest Whether the saved version is known to be the host's, and so this page's if it came from there.
 */
async function survey(isLatest) {
  const current = await store.text("current");
  const listing = await store.listing(current);
  const hasScript = Boolean(listing?.files[script]);
  const tabs = listing && (await askWorker(isLatest && hasScript ? shown || current : ""));
  if (!listing || !tabs) return report({ saved: "none", bytes: 0, isOutdated: false });
  shown ||= tabs.mine;
  const keys = new Set(await store.keys());
  const here = Object.keys(listing.files).filter((path) => keys.has(keyOf(listing.files[path])));
  report({
    saved: here.length === Object.keys(listing.files).length ? "all" : "some",
    bytes: sizeOf(here, listing),
    isOutdated: shown ? shown !== current : isLatest,
    listing: status.listing ?? listing,
  });
}

/** Delete each file that no open page, nor any of these versions, wants. @param {Listing[]} listings */
async function sweep(...listings) {
  const current = await store.text("current");
  const tabs = await askWorker();
  if (current && !tabs) return;
  const versions = [current, ...(tabs?.inUse ?? [])];
  for (const listing of await Promise.all(versions.map((version) => store.listing(version)))) {
    if (listing) listings.push(listing);
  }
  const kept = new Set([
    ...versions.map((version) => `version/${version}`),
    ...listings.flatMap((listing) => wanted(listing).map((path) => keyOf(listing.files[path]))),
  ]);
  await store.delete((await store.keys()).filter((key) => /^(file|version)\//.test(key) && !kept.has(key)));
}

/** @param {string[]} paths @param {Listing} listing */
async function saveFiles(paths, listing) {
  // Code comes first, so that if the reader opens a calculator meanwhile, what is in flight is what it needs.
  const waiting = [...paths.filter(isNamedByContent), ...paths.filter((path) => !isNamedByContent(path))];
  const total = sizeOf(paths, listing) || 1;
  let done = 0;

  async function work() {
    for (let path = waiting.shift(); path && !choice().isOff; path = waiting.shift()) {
      const entry = listing.files[path];
      let counted = 0;
      await lull();
      const file = await download(path, listing, (bytes) => {
        done += Math.min(bytes, entry.size) - counted;
        counted = Math.min(bytes, entry.size);
        report({ percent: Math.min(99, Math.floor((100 * done) / total)) });
      });
      await store.put(keyOf(entry), file);
    }
  }

  /** @type {unknown[]} */
  const faults = [];
  const giveUp = (/** @type {unknown} */ fault) => {
    faults.push(fault);
    waiting.length = 0;
  };
  await Promise.all(Array.from({ length: AT_ONCE }, () => work().catch(giveUp)));
  if (faults.length) throw faults[0];
}

/**
 * Save the host's version, unless it needs the reader's word, and return the activity to report.
 * @returns {Promise<import("./status.js").Activity>}
 */
async function update() {
  const latest = await latestVersion();
  if (latest === "preview") {
    await (await registration())?.unregister();
    return "preview";
  }
  const { version, listing } = latest;
  const keys = new Set(await store.keys());
  const missing = wanted(listing).filter((path) => !keys.has(keyOf(listing.files[path])));
  const needed = sizeOf(missing, listing);
  report({ listing, version, needed });

  const { connection } = /** @type {{ connection?: { saveData: boolean } }} */ (navigator);
  const isCostly = needed > (connection?.saveData ? 0 : ASK_ABOVE_BYTES);
  if (choice().isOff || (isCostly && choice().agreed !== version)) return "asking";
  await register();
  if (missing.length) {
    report({ activity: "saving", percent: 0 });
    await sweep(listing);
    await saveFiles(missing, listing);
    if (choice().isOff) return "asking";
  }
  if (!keys.has(`version/${version}`) || missing.length) await store.put(`version/${version}`, JSON.stringify(listing));
  if (version !== (await store.text("current"))) await store.put("current", version);
  await sweep();
  otherTabs?.postMessage(true);
  return "idle";
}

async function updateAndReport() {
  /** @type {import("./status.js").Activity} */
  let activity = "failed";
  let problem = "";
  try {
    activity = await update();
  } catch (error) {
    problem = error instanceof Error ? error.message : String(error);
    if (error instanceof Unreachable && status.activity !== "saving") activity = "unreachable";
    if (error instanceof Error && error.name === "QuotaExceededError") {
      [activity, problem] = ["full", "This device has no room for it. Free some space, or choose fewer books."];
      await sweep(); // Half a version is no use, and the reader's characters may need the room.
    }
  }
  await survey(activity === "idle");
  report({ activity, problem });
}

/** Look for a new version, and save it. One tab at a time does this. */
export async function check() {
  if (status.activity === "unavailable" || status.activity === "saving") return;
  await lull();
  await navigator.locks.request(store.name, updateAndReport).catch(unavailable);
}

/** @param {unknown} why */
function unavailable(why) {
  report({ activity: "unavailable", problem: why instanceof Error ? why.message : String(why) });
}

/** Save the site, less these books. @param {string[]} skipped */
export function save(skipped) {
  device.set("offline", { skipped, agreed: status.version, isOff: false });
  // Lasting storage is requested only on the reader's word, since Firefox asks for permission.
  navigator.storage?.persist?.().catch(() => {});
  return check();
}

/** Remove the saved copy, and save nothing more until the reader says so. Characters and settings stay. */
export async function remove() {
  device.set("offline", { ...choice(), isOff: true });
  await navigator.locks.request(store.name, async () => {
    await (await registration())?.unregister();
    await caches.delete(store.name);
    otherTabs?.postMessage(false);
    await updateAndReport();
  });
}

/** Report what is saved, and then look for a new version. This runs once, as the first page loads. */
export async function begin() {
  if (obstacle()) return unavailable(obstacle());
  otherTabs = new BroadcastChannel(store.name);
  otherTabs.onmessage = ({ data: isLatest }) => survey(isLatest);
  // A page brought back by the Back button may have outlived its version.
  addEventListener("pageshow", async ({ persisted }) => {
    if (!persisted || !shown) return;
    if (shown === (await store.text("current"))) await askWorker(shown);
    else location.reload();
  });
  await lull();
  await survey(false).catch(unavailable);
  await check();
}
