// This module keeps the reader's own rulings. One that is chosen anywhere holds across the site, and in other tabs.

import { notifyUnsaved } from "./notices.js";
import { parts } from "./page.js";
import { device, PREFIX } from "./storage.js";

export const RULINGS_CHANGED = "tableside:rulings";

/** @param {string} id */
export function ownReading(id) {
  return device.get(`ruling:${id}`, "");
}

/**
 * Count the reader's choices of a ruling. A link's reading ends when this changes, even on another page.
 * @param {string} id
 */
export function timesChosen(id) {
  return device.get(`times-chosen:${id}`, 0);
}

/**
 * @param {string} id
 * @param {string} reading
 */
export function chooseReading(id, reading) {
  device.set(`times-chosen:${id}`, timesChosen(id) + 1);
  if (!device.set(`ruling:${id}`, reading)) notifyUnsaved();
  document.dispatchEvent(new CustomEvent(RULINGS_CHANGED, { detail: id }));
}

/**
 * Set each switch inside to the reading lent by a link, else the reader's, else the site's.
 * @param {ParentNode} inside
 * @param {Record<string, string>} lent
 * @returns {{readings: Record<string, string>, differs: boolean}} `differs` says if a lent one is not the reader's.
 */
export function setSwitches(inside, lent = {}) {
  /** @type {Record<string, string>} */
  const readings = {};
  let differs = false;
  for (const group of parts(inside, "[data-ruling]")) {
    const id = group.dataset.ruling ?? "";
    const radios = [...group.querySelectorAll("input")];
    const radioFor = (/** @type {string | undefined} */ key) => radios.find((radio) => radio.value === key);
    const own = radioFor(ownReading(id)) ?? radioFor(group.dataset.default) ?? radios[0];
    const used = radioFor(lent[id]) ?? own;
    used.checked = true;
    readings[id] = used.value;
    differs ||= used !== own;
  }
  return { readings, differs };
}

addEventListener("storage", ({ key }) => {
  if (key?.startsWith(`${PREFIX}ruling:`) || key?.startsWith(`${PREFIX}times-chosen:`))
    document.dispatchEvent(new CustomEvent(RULINGS_CHANGED));
});
