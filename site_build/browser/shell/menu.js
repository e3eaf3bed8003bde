// This module opens and closes the menu on a narrow screen. Left to the theme, it would open from a label, which no key
// reaches, and Back would leave the page.

import { element, part, parts } from "../core/page.js";
import { layer } from "../moving/layers.js";

const drawer = () => /** @type {HTMLInputElement} */ (part(document, "#__drawer"));

function close() {
  if (drawer().checked) drawer().click();
}

const entry = layer("isOnMenu", close);

/** @param {HTMLElement} label */
function buttonFor(label) {
  const opener = element("button", { type: "button", class: label.className, "aria-label": "Menu" }, ...label.children);
  opener.ariaExpanded = "false";
  opener.addEventListener("click", () => drawer().click());
  label.replaceWith(opener);
  return opener;
}

document.addEventListener("DOMContentLoaded", () => {
  const [opener] = parts(document, "label.ts-drawer").map(buttonFor);
  drawer().addEventListener("change", () => {
    const isOpen = drawer().checked;
    if (opener) opener.ariaExpanded = String(isOpen);
    if (!isOpen && document.activeElement?.closest(".ts-menu")) opener?.focus({ preventScroll: true });
    if (!isOpen) return entry.closed();
    entry.opening(opener);
    (parts(document, ".ts-menu [aria-current]")[0] ?? parts(document, ".ts-menu a")[0])?.focus();
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  // A tablet turned on its side has the menu beside the page.
  matchMedia("(min-width: 76.25em)").addEventListener("change", close);
});
