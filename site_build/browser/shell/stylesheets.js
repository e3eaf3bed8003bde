// This module mends stylesheets that the host serves with a wrong type, which a browser ignores. It fetches the site's
// own, and applies them as text.

import { parts } from "../core/page.js";
import { portable, root } from "../core/site.js";

/** @param {string} url */
async function sheetAt(url) {
  const sheet = new CSSStyleSheet({ baseURL: url });
  const reply = await fetch(url);
  return sheet.replace(reply.ok ? await reply.text() : "");
}

async function mend() {
  if (portable || getComputedStyle(document.documentElement).getPropertyValue("--ts-touch")) return;
  const urls = parts(document, "link[rel=stylesheet]").map((link) => /** @type {HTMLLinkElement} */ (link).href);
  document.adoptedStyleSheets = await Promise.all(urls.filter((url) => url.startsWith(root.href)).map(sheetAt));
}

document.addEventListener("DOMContentLoaded", () => mend().catch(() => {}));
