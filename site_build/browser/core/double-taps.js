// This module guards against double taps.
//
// The second half of a double tap must not land on something that the first half put under the finger. For a moment
// after each tap, if the thing at that spot is another, a small shield takes the taps there. A control that stays
// where it is can be tapped as fast as anyone likes, unless it is in a `data-once`. The keyboard is never held up.

import { element } from "./page.js";

const MOMENT_MS = 400;
const CONTROLS = "a, button, summary, label, input, select, textarea, [role=button]";

const shield = element("div", { class: "ts-shield", "aria-hidden": "true" });
let stop = () => {};

/** @param {MouseEvent} tap */
function guard({ clientX: x, clientY: y }) {
  const under = () => {
    const top = document.elementsFromPoint(x, y).find((each) => each !== shield);
    return top?.closest(CONTROLS) ?? top;
  };
  const check = () => {
    const now = under();
    // All that is outside a modal dialog is inert, and a popover lies above the rest.
    const place = now?.closest("dialog, [popover]") ?? document.body;
    if (now === tapped && !isOnce) shield.remove();
    else if (shield.parentNode !== place) place.append(shield);
  };
  const eachFrame = () => {
    frame = requestAnimationFrame(eachFrame);
    check();
  };
  stop();
  const tapped = under();
  const isOnce = tapped?.matches("button") && tapped.closest("[data-once]");
  const changes = new MutationObserver(check);
  const timer = setTimeout(() => stop(), MOMENT_MS);
  let frame = requestAnimationFrame(eachFrame);
  Object.assign(shield.style, { left: `${x}px`, top: `${y}px` });
  changes.observe(document.body, { childList: true, subtree: true, attributeFilter: ["open", "hidden"] });
  check();
  stop = () => {
    clearTimeout(timer);
    cancelAnimationFrame(frame);
    changes.disconnect();
    shield.remove();
  };
}

for (const type of /** @type {const} */ (["mousedown", "click"])) {
  addEventListener(
    type,
    (event) => {
      if (event.target === shield) {
        event.preventDefault();
        event.stopImmediatePropagation();
      } else if (type === "click" && event.detail) guard(event);
    },
    { capture: true },
  );
}
