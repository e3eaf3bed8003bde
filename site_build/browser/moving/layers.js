// A layer is something that opens over a page and is closed by Back: a preview, search or the menu. One is open at a
// time, except for a panel, which stays open under any other.
//
// While open, a layer has an entry in the history, at the page's own address and marked by its flag. The entry goes
// when the layer does, so that no press of Back is wasted. A layer that can reopen keeps its entry when a link leaves
// it.

import { enter, recall } from "./history.js";
import { notePlace, returnToPlace } from "./place.js";

/** @type {Map<string, { hide: () => void, reopen?: () => void }>} */
const layers = new Map();
/** This is the flag of the layer that is open. */
let shown = "";
/** This is the flag of the panel that is open under that layer. Its entry is the one before. */
let beneath = "";
/** @type {Set<string>} */
const panels = new Set();
/** This is the page's address, while the current entry is a layer's. */
let covered = "";
/** @type {Element | null} */
let opener = null;
/**
 * This is pending while an entry is being taken off the history.
 * @type {Promise<void> | undefined}
 */
let leaving;
let hasLeft = () => {};

const flagOnEntry = () => [...layers.keys()].find(recall) ?? "";

/**
 * Register a layer, and return the two functions by which it reports opening and closing.
 * @param {string} flag True in `history.state` on its entry.
 * @param {() => void} hide Close it, because of Back, a link or another layer.
 * @param {() => void} [reopen] Open it again, because Back, Forward or a reload has come to its entry.
 */
export function layer(flag, hide, reopen) {
  layers.set(flag, { hide, reopen });
  return {
    /**
     * The layer calls this as it opens.
     * @param {Element | null} [from] The element that gets the focus back.
     */
    async opening(from = document.activeElement) {
      if (shown === flag) return;
      if (!shown) opener = from;
      const isOver = panels.has(shown) && !panels.has(flag);
      if (isOver) beneath = shown;
      else if (panels.has(flag)) hideLayer();
      else hideTop();
      shown = flag;
      if (leaving) await leaving;
      if (shown !== flag) return;
      const earlier = flagOnEntry();
      notePlace();
      const state = { ...history.state, ...(earlier && { [earlier]: false }), [flag]: true };
      enter(state, location.href, Boolean(earlier) && earlier !== beneath);
      covered = location.href;
    },
    /** The layer calls this when the reader has closed it. After `hide`, it does nothing. */
    closed() {
      if (beneath === flag) beneath = "";
      if (shown !== flag) return;
      shown = "";
      stepOff();
    },
  };
}

/**
 * Register a panel: a layer that holds the reader's work, and so stays open under a preview or search.
 * @param {string} flag
 * @param {() => void} hide
 */
export function panel(flag, hide) {
  const made = layer(flag, hide);
  panels.add(flag);
  // Its script may arrive after the page has been shown on its entry.
  resumeLayer();
  return made;
}

function hideTop() {
  const open = layers.get(shown);
  shown = "";
  open?.hide();
}

/** Close whatever is open, and leave its entry to the caller. */
export function hideLayer() {
  hideTop();
  [shown, beneath] = [beneath, ""];
  hideTop();
}

/**
 * Say whose the current entry is: a "page"'s, that of a "lasting" layer, which Back may return to, or that of a
 * "passing" layer, which takes its entry with it.
 */
export function kindOfEntry() {
  const owner = layers.get(flagOnEntry());
  return owner ? (owner.reopen ? "lasting" : "passing") : "page";
}

/** Take a layer's entry off the history. */
export function stepOff() {
  if (leaving || !flagOnEntry()) return;
  leaving = new Promise((resolve) => {
    hasLeft = resolve;
  });
  history.back();
}

/** Return something to await, which resolves once no entry is being taken off the history. */
export const settled = () => leaving;

/**
 * Return whether a step Back or Forward only closed a layer, so that the page is to stay as it is. The router calls
 * this after each such step.
 */
export function closedByStep() {
  const isOnPanel = Boolean(beneath) && flagOnEntry() === beneath;
  const isSamePage = covered === location.href && !flagOnEntry();
  if (isOnPanel) {
    if (!leaving) hideTop();
    // The panel is on top again, unless another layer has been opened over it meanwhile.
    if (!shown) [shown, beneath] = [beneath, ""];
  } else {
    covered = "";
    if (!leaving) hideLayer();
  }
  leaving = undefined;
  setTimeout(hasLeft); // The browser restores the scroll after this event.
  if (isSamePage) returnToPlace(giveFocusBack);
  return isSamePage || isOnPanel;
}

/** Focus what opened the layer, since the browser moves the focus to the address's anchor, or to nothing. */
function giveFocusBack() {
  const isAstray = document.activeElement?.matches("body, :target, [tabindex='-1']");
  if (isAstray && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  opener = null;
}

/**
 * Reopen the current entry's layer, or step off the entry if that layer cannot reopen. Call this on coming to any
 * entry, once its page is on show.
 */
export function resumeLayer() {
  if (shown || leaving) return;
  const owner = layers.get(flagOnEntry());
  covered = owner ? location.href : "";
  opener = null;
  if (owner) (owner.reopen ?? stepOff)();
}
