// This module makes the site light or dark, by the device's choice until the reader makes one. A site with its own
// palette keeps Material's switch.

import { delegate } from "../core/page.js";
import { device } from "../core/storage.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function isDark() {
  return device.get("dark", prefersDark.matches);
}

function paint(dark = isDark()) {
  if (document.body?.dataset.mdColorPrimary !== "tableside") return;
  document.body.dataset.mdColorScheme = dark ? "slate" : "default";
}

// The colours are set as soon as there is a body, so that a dark room gets no white flash.
new MutationObserver(() => paint()).observe(document.documentElement, { childList: true });
prefersDark.addEventListener("change", () => paint());
addEventListener("beforeprint", () => paint(false));
addEventListener("afterprint", () => paint());
delegate("click", "[data-theme-toggle]", () => {
  device.set("dark", !isDark());
  paint();
});
