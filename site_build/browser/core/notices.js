// This module shows notices: a few words at the foot of the screen, perhaps with a button, that go by themselves.

import { announce, element, part } from "./page.js";

const SHOWN_MS = 10_000;

/**
 * Show a notice in place of the last one.
 * @param {string} words
 * @param {HTMLElement[]} controls
 */
export function notify(words, ...controls) {
  const notice = element("p", { class: "ts-notice" }, words, ...controls);
  dismiss();
  (document.querySelector("dialog[open]") ?? part(document, "article")).append(notice);
  announce(words);
  // The notice covers the foot of the page, so it goes unless the keyboard's focus is on it.
  setTimeout(() => notice.querySelector(":focus-visible") ?? notice.remove(), SHOWN_MS);
}

export const dismiss = () => document.querySelector(".ts-notice")?.remove();

export function notifyUnsaved() {
  notify("Not saved: this browser's storage is full or blocked. This change ends when you leave the site.");
}
