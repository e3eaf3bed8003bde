// This module says, at the foot of the screen, when the site cannot do all that it should. If this script cannot run,
// caveats.css says so.

import { NOT_PACKED } from "../core/files.js";
import { element, onPage, parts } from "../core/page.js";
import { built, portable } from "../core/site.js";

// Popovers are the newest thing that the site needs.
const isWhole = "showPopover" in HTMLElement.prototype;
const isUnhosted = portable && !built.isPacked;
document.documentElement.dataset.script = isWhole && !isUnhosted ? "whole" : "partly";

onPage(() => {
  const [caveat] = parts(document, ".ts-caveat");
  if (!isUnhosted || !caveat) return;
  caveat.replaceChildren(element("summary", {}, "This is not the offline edition."), element("p", {}, NOT_PACKED));
  caveat.toggleAttribute("open", true);
});
