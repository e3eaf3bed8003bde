// This module defines the elements of a sheet, the Characters page and the Fight page. Only those pages load it.

import { onPage } from "../core/page.js";
import { FightElement, showFight } from "../fights/tracker.js";
import { LibraryElement } from "../saved/library.js";
import { migrateStorage } from "../saved/migrating-storage.js";
import { SheetElement } from "./sheet.js";

// An export, a sheet's losses and the list of fights depend on every fight, and not only on the one in play.
migrateStorage();
customElements.define("ts-sheet", SheetElement);
customElements.define("ts-characters", LibraryElement);
customElements.define("ts-fight", FightElement);

/** The address says which character or fight to show, and can change while the page stays. */
function followAddress() {
  for (const sheet of document.querySelectorAll("ts-sheet")) if (sheet instanceof SheetElement) sheet.follow();
  showFight();
}

/** A fight's actions load once it has an order to show them by. @param {Event} event */
async function offerActions(event) {
  const bar = /** @type {Element} */ (event.target).querySelector("ts-actions");
  if (!bar) return;
  // The tracker works without them, and the next turn tries again.
  const actions = await import("../actions/bar.js").catch(() => null);
  if (actions && bar instanceof actions.ActionsElement) bar.show(/** @type {CustomEvent} */ (event).detail);
}

document.addEventListener("turns", offerActions, { capture: true });
onPage(followAddress);
addEventListener("hashchange", followAddress);
followAddress();
