// This module takes over Material's keyboard shortcuts. Material's own way of turning the page would start Python
// afresh, and would act behind a dialog.

import { parts } from "../core/page.js";
import { go } from "../moving/router.js";

/** @type {Record<string, string>} */
const TURNS = { p: "prev", ",": "prev", n: "next", ".": "next" };

document.addEventListener("keydown", (event) => {
  const [target] = event.composedPath();
  const isTyping =
    target instanceof HTMLElement &&
    (target.isContentEditable || target.matches("input:not([type=radio]), textarea, select"));
  if (isTyping || event.isComposing || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  const isFree = !event.altKey && !document.querySelector("dialog:modal, #__search:checked");
  if (Object.hasOwn(TURNS, event.key)) {
    event.stopPropagation();
    const link = document.querySelector(`link[rel=${TURNS[event.key]}]`);
    if (isFree && link instanceof HTMLLinkElement) go(link.href);
  } else if (isFree && ["f", "s"].includes(event.key) && !document.querySelector("[data-md-component=search]")) {
    event.preventDefault();
    parts(document, "[data-search]")[0]?.click();
  }
});
