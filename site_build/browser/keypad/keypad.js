// This module puts a strip of keys above a phone's number pad, with the letters and signs that the field can take.

import { element, parts } from "../core/page.js";

const NAMES = new Map([
  [" ", "space"],
  ["-", "−"],
]);
const strip = element("div", { class: "ts-keys", role: "toolbar", "aria-label": "More keys" });
/** @type {HTMLInputElement | undefined} */
let field;

/** @param {HTMLInputElement} focused */
export function offerKeys(focused) {
  if (focused === field || focused !== document.activeElement) return;
  field = focused;
  const keys = /** @type {string[]} */ (JSON.parse(focused.dataset.keys ?? "[]"));
  const letters = key("ABC", () => {
    focused.inputMode = focused.inputMode === "text" ? "decimal" : "text";
    letters.textContent = focused.inputMode === "text" ? "123" : "ABC";
    // A phone changes its keyboard only on focus.
    focused.blur();
    focused.focus({ preventScroll: true });
  });
  strip.replaceChildren(...keys.map((text) => key(NAMES.get(text) ?? text.trim(), () => add(focused, text))), letters);
  (focused.closest("dialog") ?? document.body).append(strip);
  uncover();
}

/** @param {string} label @param {() => void} pressed */
function key(label, pressed) {
  const made = element("button", { type: "button", tabindex: "-1" }, label);
  made.addEventListener("click", pressed);
  return made;
}

/**
 * Type a key's text in the box. A word that ends in a space goes before the number.
 * @param {HTMLInputElement} box
 * @param {string} text
 */
function add(box, text) {
  const { value, selectionStart: from, selectionEnd: to } = box;
  if (/\S $/.test(text)) box.value = value.startsWith(text) ? value : text + value;
  else box.setRangeText(text, from ?? value.length, to ?? value.length, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Move the strip to the foot of what is in view, since a keyboard covers the page without making it shorter. */
function place() {
  if (!field || !visualViewport) return;
  const { height, offsetTop, scale } = visualViewport;
  const [isUp, isInDialog] = [
    height * scale < document.documentElement.clientHeight - 100,
    Boolean(field.closest("dialog")),
  ];
  strip.style.top = isUp ? `${offsetTop + height}px` : "";
  // With no keyboard, the strip would lie on the dialog's own buttons.
  strip.hidden = isInDialog && !isUp;
}

/** Scroll the field out from behind the strip. The browser makes room for its keyboard, but not for that. */
function uncover() {
  place();
  const [reading] = field?.parentElement ? parts(field.parentElement, ".ts-says") : [];
  const covered = (reading?.getBoundingClientRect().bottom ?? 0) - strip.getBoundingClientRect().top;
  // Further down than this, the reader has scrolled away from the field.
  const isBehind = covered > 0 && covered < 2 * strip.offsetHeight;
  if (reading && strip.parentElement === document.body && isBehind) scrollBy(0, covered);
}

// The field keeps the focus, and so its keyboard.
strip.addEventListener("mousedown", (event) => event.preventDefault());
visualViewport?.addEventListener("resize", uncover);
visualViewport?.addEventListener("scroll", place);
document.addEventListener("focusout", ({ target }) =>
  setTimeout(() => {
    if (!(target instanceof HTMLInputElement && target.dataset.keys) || target === document.activeElement) return;
    target.inputMode = "decimal";
    if (target !== field) return;
    field = undefined;
    strip.remove();
  }),
);
