// This module hands links and the Back button to the router.

import { parts } from "../core/page.js";
import { portable } from "../core/site.js";
import { resumeLayer } from "../moving/layers.js";
import { notePlace, returnToPlace } from "../moving/place.js";
import { go, isOurPage, pinAddresses, reveal, revisit } from "../moving/router.js";

/** @param {MouseEvent} event */
function follow(event) {
  const link = event.target instanceof Element && event.target.closest("a[href]");
  if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented || link.target || link.download) return;
  if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  if (!isOurPage(new URL(link.href))) return notePlace();
  event.preventDefault();
  go(link.href);
}

document.addEventListener("DOMContentLoaded", () => {
  // The head and the header outlive the address that their links were written for.
  if (!portable) for (const lasting of parts(document, "head, header")) pinAddresses(lasting, location.href);
  // The listener is on the window, so that a feature's own listener can take a click first.
  addEventListener("click", follow);
  addEventListener("popstate", revisit);
  reveal();
});

// A layer may need to reopen after a reload, or after Back from another site.
addEventListener("pageshow", resumeLayer);
// The listener is on the window, so that every feature has set up its part of the page first.
addEventListener("DOMContentLoaded", () => returnToPlace());
