// This module lets a tap on one part of a generator's result roll that part again. Python wrote the seed for that into
// the part's button.

import { delegate, part, parts } from "../core/page.js";
import { copyLink } from "../core/sharing.js";
import { ANSWERED } from "./calculator.js";

delegate("click", ".ts-drawn", (drawn, { target }) => {
  const calculator = drawn.closest("ts-calculator");
  const isOwnTap = target instanceof Element && !target.closest("a, ts-roll") && !getSelection()?.toString();
  if (!calculator || !isOwnTap) return;
  const again = part(drawn, "[data-seed]");
  if (again === document.activeElement) {
    const place = parts(calculator, "[data-seed]").indexOf(again);
    const refocus = () => parts(calculator, "[data-seed]")[place]?.focus({ preventScroll: true });
    calculator.addEventListener(ANSWERED, refocus, { once: true });
  }
  const seed = /** @type {HTMLInputElement} */ (part(calculator, ".ts-roll-field input"));
  seed.value = again.dataset.seed ?? "";
  seed.dispatchEvent(new Event("input", { bubbles: true }));
});

delegate("click", "ts-generated [data-copy]", (pressed) => {
  copyLink(pressed.dataset.copy ?? "", pressed, pressed.parentElement ?? pressed, "Text");
});
