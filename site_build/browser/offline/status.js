// This module holds how the saved copy stands, and the words that tell the reader.

/** @typedef {"checking" | "idle" | "saving" | "asking" | "failed" | "full" | "unreachable" | "unavailable" | "preview" | "portable" | "unhosted"} Activity */

export const STATUS_CHANGED = "tableside:offline";

const PREVIEW =
  "A preview's pages are not kept for offline use, so that none is stale. Characters, fights and pins are saved as usual.";

export const status = {
  saved: /** @type {"none" | "some" | "all"} */ ("none"),
  bytes: 0,
  /** This is true when a newer version than this page's is saved. */
  isOutdated: false,
  activity: /** @type {Activity} */ ("checking"),
  percent: 0,
  problem: "",
  /** These three give the newest version known, its files, and how many bytes of it are still to download. */
  version: "",
  listing: /** @type {import("./listing.js").Listing | undefined} */ (undefined),
  needed: 0,
};

/** @param {Partial<typeof status>} changes */
export function report(changes) {
  const before = /** @type {Record<string, unknown>} */ (status);
  if (Object.entries(changes).every(([name, value]) => before[name] === value)) return;
  Object.assign(status, changes);
  document.dispatchEvent(new Event(STATUS_CHANGED));
}

/** @param {number} bytes */
export function size(bytes) {
  if (bytes < 999_500) return `${Math.max(1, Math.round(bytes / 1e3))}\u00a0kB`;
  return `${(bytes / 1e6).toFixed(bytes < 9_950_000 ? 1 : 0)}\u00a0MB`;
}

/** Return the status as one word, for `<html data-offline>`. */
export function state() {
  const { saved, activity } = status;
  if (activity === "portable" || saved === "all") return "ready";
  if (activity === "unhosted") return "unavailable";
  if (saved === "some" && activity !== "saving") return "partial";
  return activity === "unreachable" ? "failed" : activity === "idle" ? "asking" : activity;
}

/**
 * Return two short lines for the header's badge, and the whole story for its dialog.
 * @returns {[string, string, string]}
 */
export function words() {
  const { saved, bytes, isOutdated, activity, percent, problem, needed } = status;
  const online = "It still works while you are connected.";
  if (activity === "portable") return ["Offline", "edition", "This copy is on your device, and needs no network."];
  if (activity === "unhosted") return ["Needs", "a host", problem];
  if (activity === "preview") return ["Preview", "online only", PREVIEW];
  if (activity === "saving") {
    const what = saved === "all" ? "Updating" : "Saving";
    return [
      what,
      `${percent}%`,
      `${what} the copy on this device: ${size(needed)} in all. You can carry on meanwhile.`,
    ];
  }
  if (isOutdated) return ["Update", "ready", "A newer version of the site is saved. What you have typed will be kept."];
  if (saved === "none") {
    if (activity === "checking") return ["", "", "Looking for a saved copy."];
    if (!problem) return ["Save?", size(needed), "Save the site on this device, to use it with no network."];
    return ["Online only", activity === "full" ? "disk full" : "why?", `The site is not saved. ${problem} ${online}`];
  }
  const what = saved === "all" ? "The whole site is" : "Part of the site is";
  const story = `${what} saved on this device (${size(bytes)}), and works with no network.`;
  const label = saved === "all" ? "Saved" : "Part saved";
  if (activity === "asking") return ["Update?", size(needed), `${story} An update of ${size(needed)} is waiting.`];
  if (activity === "failed" || activity === "full") {
    return [label, activity === "full" ? "disk full" : "no update", `${story} It could not be updated. ${problem}`];
  }
  return [label, size(bytes), story];
}
