// This module starts saving the site on this device, and shows in the header how that stands.

import { NOT_PACKED, urlOf } from "../core/files.js";
import { announce, delegate, element, parts } from "../core/page.js";
import { built, portable } from "../core/site.js";
import { openPanel } from "./panel.js";
import { begin, check } from "./saving.js";
import { report, STATUS_CHANGED, state, status, words } from "./status.js";

const CHECK_EVERY_MS = 60_000;
let checkedAt = Date.now();
let wasOutdated = false;

function show() {
  const [first, second] = words();
  document.documentElement.dataset.offline = state();
  for (const badge of parts(document, ".ts-offline")) {
    badge.replaceChildren(element("b", {}, first), " ", element("small", {}, second));
    badge.ariaLabel = `Offline use: ${first} ${second}`;
    badge.toggleAttribute("data-offering", status.isOutdated);
    badge.style.setProperty("--ts-saved", status.activity === "saving" ? `${status.percent}%` : "0%");
  }
  if (status.isOutdated && !wasOutdated) announce("An update of this site is ready.");
  wasOutdated = status.isOutdated;
}

document.addEventListener(STATUS_CHANGED, show);
delegate("click", ".ts-offline", openPanel);

document.addEventListener("DOMContentLoaded", () => {
  if (portable)
    return report(built.isPacked ? { activity: "portable" } : { activity: "unhosted", problem: NOT_PACKED });
  if (built.isPacked) {
    const href = urlOf("tableside.webmanifest");
    document.head.append(element("link", { rel: "manifest", href, crossorigin: "use-credentials" }));
  }
  show();
  begin();
  addEventListener("online", check);
  // An installed site can stay open for weeks.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || Date.now() - checkedAt < CHECK_EVERY_MS) return;
    checkedAt = Date.now();
    check();
  });
});
