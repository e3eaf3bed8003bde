// This module puts a pin button on each heading and calculator, in room that the stylesheet has kept for it, and starts
// the Pins page.

import { onPage, parts } from "../core/page.js";
import { EXCERPT_SHOWN, HEADINGS, titleOf } from "../previews/excerpts.js";
import { PinBoard } from "./pin-board.js";
import { PINS_CHANGED, pinButton, pins } from "./pinned.js";

/** @type {{place: HTMLElement, board: PinBoard} | null} */
let shown = null;

/** @param {string} id */
const here = (id) => new URL(`#${encodeURIComponent(id)}`, location.href);

function offerOnHeadings() {
  if (document.querySelector("article > .ts-index")) return;
  const current = pins();
  for (const heading of parts(document, `html[data-book]:not([data-book=""]) article :is(${HEADINGS})[id]`)) {
    if (heading.querySelector(".ts-pin") || !heading.querySelector(".headerlink")) continue;
    const title = titleOf(heading);
    // Without this label, the heading's name would take in the labels of its controls.
    heading.ariaLabel = title;
    heading.append(pinButton(here(heading.id), title, current));
  }
}

function offerOnCalculators() {
  for (const calculator of parts(document, "ts-calculator:not(.ts-pin-body > * > *)")) {
    const actions = calculator.querySelector(".ts-actions");
    if (!actions || actions.querySelector(".ts-pin")) continue;
    const home = actions.querySelector("a");
    actions.prepend(pinButton(home ? new URL(home.href) : here(calculator.id), titleOf(calculator)));
  }
}

onPage(() => {
  offerOnHeadings();
  offerOnCalculators();
  const [place] = parts(document, "[data-pins]");
  if (place !== shown?.place) shown = place ? { place, board: new PinBoard(place) } : null;
});
document.addEventListener(EXCERPT_SHOWN, offerOnCalculators);
document.addEventListener(PINS_CHANGED, () => shown?.board.update());
