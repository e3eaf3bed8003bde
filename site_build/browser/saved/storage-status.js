// This module tells the reader how safe their records are, and offers the export whenever they are not.

import { button, element, part } from "../core/page.js";
import { portable } from "../core/site.js";
import { FIGHT } from "../fights/stored-fights.js";
import { CHARACTER } from "./characters.js";
import { exportAll } from "./exporting.js";
import { keys, trouble, watch } from "./records.js";

const ALERTS = {
  full: "Not saved: this browser's storage is full. Export before you close this tab, then delete what you can spare. ",
  unavailable: "Not saved: this browser does not let the site save anything. Export before you close this tab. ",
};
const APART = "From a file, Firefox keeps each page's saves from the others. Use another browser, or a served site. ";
const KEPT = "Saved on this device, and the browser has agreed to keep it.";
const REFUSED = "Saved on this device, but the browser has not agreed to keep it, and may clear it. Keep an export. ";

/**
 * The browser is asked once a page, and only when there is something to keep, because Firefox asks the reader in turn.
 * @type {Promise<boolean>}
 */
let isPersistent;

// No page can test for this: another file's storage simply looks empty.
const isApart = portable && navigator.userAgent.includes("Firefox/");

async function persist() {
  try {
    return (await navigator.storage.persisted()) || (await navigator.storage.persist());
  } catch {
    return false; // Plain http has no way to ask.
  }
}

function isBlocked() {
  try {
    return !localStorage;
  } catch {
    return true;
  }
}

/**
 * Keep an element's two `data-saving` places up to date.
 * @param {HTMLElement} inside
 * @param {AbortSignal} signal
 */
export function reportSaving(inside, signal) {
  const [alert, notice] = ["alert", "notice"].map((kind) => part(inside, `[data-saving=${kind}]`));
  let hasRecords = keys(CHARACTER).length + keys(FIGHT).length > 0;

  /** @param {HTMLElement} place @param {string} words */
  function say(place, words) {
    if (place.dataset.words === words) return;
    place.dataset.words = words;
    const offer = words === KEPT ? [] : [button("Export all", exportAll)];
    place.replaceChildren(...(words ? [element("p", {}, words, ...offer)] : []));
  }

  async function update() {
    const fault = trouble() || (isBlocked() ? "unavailable" : "");
    say(alert, fault ? ALERTS[fault] : isApart ? APART : "");
    if (fault || !hasRecords) return say(notice, "");
    isPersistent ??= persist();
    const words = (await isPersistent) ? KEPT : REFUSED;
    if (!trouble()) say(notice, words);
  }

  watch((key) => {
    hasRecords ||= key === null || key.startsWith(CHARACTER) || key.startsWith(FIGHT);
    update();
  }, signal);
  update();
}
