// This module listens to every ruling's switch: in the text, in a calculator, on a sheet and on an action's card.

import { delegate, onPage, parts } from "../core/page.js";
import { chooseReading, RULINGS_CHANGED, setSwitches } from "../core/rulings.js";

function showRulings() {
  for (const note of parts(document, ".ts-note:has(> summary [data-reading-of])")) {
    setSwitches(note);
    const label = parts(note, "input:checked")[0]?.dataset.label;
    for (const answer of parts(note, "[data-reading-of]")) answer.textContent = label ?? answer.textContent;
  }
}

/** @param {Element} radio */
function choose(radio) {
  if (radio instanceof HTMLInputElement) chooseReading(radio.name, radio.value);
}

delegate("input", "[data-ruling] input", choose);
// Choosing the reading that is already one's own sends no input, yet it ends any that a link lent.
delegate("click", ".ts-note [data-ruling] input", choose);
onPage(showRulings);
document.addEventListener(RULINGS_CHANGED, showRulings);
