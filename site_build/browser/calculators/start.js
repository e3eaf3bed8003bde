// This module starts the calculators on each page, and gives a link's inputs to the calculator that it names.

import { define, delegate, onPage, parts } from "../core/page.js";
import { tab } from "../core/storage.js";
import { recall, remember } from "../moving/history.js";
import { reveal } from "../moving/router.js";
import { CalculatorElement, DRAWN, LINK_KEY } from "./calculator.js";

function linked() {
  const { [LINK_KEY]: id, ...named } = Object.fromEntries(new URLSearchParams(location.search));
  const widget = id && parts(document, "ts-calculator").find((each) => each.getAttribute("name") === id);
  return widget instanceof CalculatorElement ? { widget, named } : null;
}

/** @param {Element | null} [inside] */
function unfold(inside) {
  const widget = inside?.closest("ts-calculator");
  if (widget instanceof CalculatorElement) widget.unfold();
}

function followLink() {
  const [link, address, trying] = [linked(), location.search, tab.get("trying", "")];
  if (!link) return;
  // A link is followed only once, since coming back to this entry must not undo what was typed since.
  if (!recall("isFilled") && (trying === address || link.widget.question.address !== address)) {
    link.widget.open(link.named, { isExample: trying === address, address });
  }
  tab.set("trying", "");
  remember("isFilled", true);
  dropOldQuestion();
}

/** Take an old question out of the address, since a link to a heading would inherit it. */
function dropOldQuestion() {
  const link = recall("isFilled") && linked();
  if (!link || link.widget.question.address === location.search) return;
  history.replaceState(history.state, "", location.pathname + location.hash);
}

define("ts-calculator", CalculatorElement);
define(
  "ts-generated",
  class extends HTMLElement {
    async connectedCallback() {
      await import("./generated.js");
    }
  },
);
// Try it is an ordinary link to whoever is sent it.
delegate("click", "a.ts-try", (link) => tab.set("trying", /** @type {HTMLAnchorElement} */ (link).search));
delegate("click", "ts-calculator > .ts-top", unfold);
delegate("focusin", "input[data-keys]", async (field) => {
  if (!matchMedia("(pointer: coarse)").matches) return;
  const box = /** @type {HTMLInputElement} */ (field);
  const keypad = await import("../keypad/keypad.js").catch(() => null);
  // Without the strip, only a whole keyboard can type a unit.
  if (keypad) keypad.offerKeys(box);
  else box.inputMode = "text";
});
onPage(() => unfold(reveal()));
addEventListener("hashchange", () => unfold(reveal()));
onPage(followLink);
document.addEventListener(DRAWN, dropOldQuestion);
addEventListener("popstate", dropOldQuestion);
