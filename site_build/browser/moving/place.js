// This module keeps the reader's place in a page, on its entry in the history: how far down, and which folds are open.

import { parts } from "../core/page.js";
import { recall, remember } from "./history.js";

/** @typedef {{ top: number, mark?: string, markTop?: number, folds: Record<string, boolean> }} Place */

const PAUSE_BEFORE_NOTING = 150;

/** This is the path of the page on show. After Back, the address changes before the page does. */
let path = location.pathname;
/**
 * The page is held at the place returned to until the reader moves, since pins and answers arrive late and shift it.
 * @type {Place=}
 */
let held;
/**
 * This is the scroll that holding left. It is undefined while the browser may still jump to the address's anchor.
 * @type {number=}
 */
let heldAt;
/** This was the page's height when it was last held. */
let height = 0;
let noting = 0;

const hasReaderMoved = () => heldAt !== undefined && scrollY !== heldAt && height === document.body.offsetHeight;

/**
 * Return each fold with its name, which is the id of the nearest element that has one and the fold's number there.
 * @returns {[string, HTMLDetailsElement][]}
 */
function folds() {
  const counts = new Map();
  return [...document.querySelectorAll("article details")].map((fold) => {
    const holder = fold.closest("[id]")?.id ?? "";
    counts.set(holder, (counts.get(holder) ?? 0) + 1);
    return [`${holder} ${counts.get(holder)}`, /** @type {HTMLDetailsElement} */ (fold)];
  });
}

/** @param {Element} mark */
const topOf = (mark) => mark.getBoundingClientRect().top;

/** Keep the reader's present place on the current entry. */
export function notePlace() {
  clearTimeout(noting);
  if (hasReaderMoved()) letGo();
  // While Material's search has fixed the body, the page has no scroll.
  if (held || path !== location.pathname || document.body.hasAttribute("data-md-scrolllock")) return;
  const mark = parts(document, "article > [id]").findLast((each) => each.offsetHeight && topOf(each) < innerHeight / 2);
  const open = Object.fromEntries(folds().map(([name, fold]) => [name, fold.open]));
  remember("place", { top: scrollY, mark: mark?.id, markTop: mark && topOf(mark), folds: open });
}

/**
 * Open or close folds as the reader left them. Call this for a part of the page that has arrived late.
 * @param {Element} [within]
 */
export function restoreFolds(within = document.body) {
  for (const [name, fold] of folds()) if (within.contains(fold)) fold.open = held?.folds[name] ?? fold.open;
}

function hold() {
  if (!held || path !== location.pathname) return;
  const mark = held.top && document.getElementById(held.mark ?? "");
  scrollTo(0, mark ? scrollY + topOf(mark) - (held.markTop ?? 0) : held.top);
  if (heldAt !== undefined) heldAt = scrollY;
}

/**
 * Go to the place that the current entry has kept, and return whether it has one.
 * @param {() => void} [then] Called once the browser has had its own say on the scroll and the focus.
 */
export function returnToPlace(then) {
  path = location.pathname;
  held = recall("place");
  heldAt = undefined;
  if (!held) return false;
  restoreFolds();
  hold();
  requestAnimationFrame(() => {
    heldAt = scrollY;
    hold();
    then?.();
  });
  return true;
}

function letGo() {
  held = undefined;
}

function noteSoon() {
  clearTimeout(noting);
  noting = setTimeout(notePlace, PAUSE_BEFORE_NOTING);
}

document.addEventListener("DOMContentLoaded", () => {
  new ResizeObserver(() => {
    height = document.body.offsetHeight;
    hold();
  }).observe(document.body);
  addEventListener("scroll", () => {
    if (held && hasReaderMoved()) letGo();
    noteSoon();
  });
  for (const type of ["pointerdown", "click", "keydown", "input", "wheel"]) {
    addEventListener(type, ({ isTrusted }) => isTrusted && letGo(), { capture: true, passive: true });
  }
  addEventListener("toggle", noteSoon, true);
});
