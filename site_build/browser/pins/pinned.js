// This module stores the reader's pins, and makes the buttons that set them. A pin is an address from the site's root,
// kept in the reader's order. Its title is kept only to name a pin whose rule is lost.

import { notifyUnsaved } from "../core/notices.js";
import { announce, delegate, element, parts } from "../core/page.js";
import { built, root } from "../core/site.js";
import { device, PREFIX } from "../core/storage.js";

/** @typedef {{address: string, title: string}} Pin */

export const PINS_CHANGED = "tableside:pins";

/** @returns {Pin[]} */
export function pins() {
  const saved = device.get("pins", /** @type {any[]} */ ([]));
  const sound = saved.filter((pin) => typeof pin?.address === "string" && typeof pin.title === "string");
  return [...new Map(sound.map((pin) => [pin.address, pin])).values()];
}

/**
 * Save the pins. If the browser refuses, the reader is told.
 * @param {Pin[]} list
 * @returns {boolean} whether they are saved
 */
export function savePins(list) {
  const isSaved = device.set("pins", list);
  document.dispatchEvent(new Event(PINS_CHANGED));
  if (!isSaved) notifyUnsaved();
  return isSaved;
}

/** @param {Pin} pin */
export const urlOfPin = (pin) => new URL(root.href + pin.address);

/** @param {URL} url */
function addressOf(url) {
  const path = url.pathname.slice(root.pathname.length);
  // A page may be reached with or without its index.html, and is the same page.
  return (built.pins.url.endsWith("/") ? path.replace(/(^|\/)index\.html$/, "$1") : path) + url.hash;
}

const blank = element("button", { type: "button", class: "ts-pin", "data-once": "" });
blank.innerHTML = built.pins.icon;

/**
 * @param {URL} url
 * @param {string} title
 * @param {Pin[]} current
 */
export function pinButton(url, title, current = pins()) {
  const made = /** @type {HTMLElement} */ (blank.cloneNode(true));
  const address = addressOf(url);
  Object.assign(made.dataset, { pin: address, title });
  made.ariaLabel = `Pin ${title}`;
  made.ariaPressed = String(current.some((pin) => pin.address === address));
  return made;
}

delegate("click", "button[data-pin]", ({ dataset: { pin: address = "", title = "" } }) => {
  const before = pins();
  const others = before.filter((pin) => pin.address !== address);
  const isNew = others.length === before.length;
  if (!savePins(isNew ? [...others, { address, title }] : others)) return;
  announce(isNew ? `${title} is on your Pins page` : `${title} is unpinned`);
});

document.addEventListener(PINS_CHANGED, () => {
  const pinned = new Set(pins().map((pin) => pin.address));
  for (const each of parts(document, "button[data-pin]")) each.ariaPressed = String(pinned.has(each.dataset.pin ?? ""));
});

addEventListener("storage", ({ key }) => {
  if (key === null || key === `${PREFIX}pins`) document.dispatchEvent(new Event(PINS_CHANGED));
});
