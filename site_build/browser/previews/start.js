// This module decides which links preview, and when a preview opens and closes.
//
// A tap or Enter opens it as a modal dialog with an entry in the history, so that Back closes it. Resting a mouse on a
// link opens it without taking the focus, and a click of the mouse goes to the rule.

import { delegate, onPage, parts } from "../core/page.js";
import { built, root } from "../core/site.js";
import { layer } from "../moving/layers.js";
import { go, isOurPage } from "../moving/router.js";
import { isNarrow, Preview } from "./preview.js";

const SIGNPOSTS =
  "nav, .ts-whole, .ts-jumps, .ts-contents, .ts-index, .ts-actions, .ts-button, .ts-pin-head, .headerlink, .footnote-ref, .footnote-backref";
const HOVER_DELAY = 350;
const LEAVE_DELAY = 250;

/** @type {Preview | null} */
let preview = null;
/** A hovered preview stays once the reader has used it. */
let isHeld = false;
let timer = 0;
let pointer = "";
const entry = layer("isPreviewing", remove);

/**
 * Return whether a link cites a rule, and so previews. One that only helps the reader to get about does not.
 * @param {Element} link
 * @returns {link is HTMLAnchorElement}
 */
function leadsToRule(link) {
  if (!(link instanceof HTMLAnchorElement) || link.target || link.download || link.closest(SIGNPOSTS)) return false;
  const url = new URL(link.href);
  const covers = Object.values(built.books).map((book) => new URL(book.url, root));
  if (!isOurPage(url) || url.search || url.hash.startsWith("#calculator-")) return false;
  if (!covers.some((cover) => url.href.startsWith(new URL(".", cover).href))) return false;
  if (link.matches(".ts-term, .ts-ref, .ts-more a, .ts-backlinks a")) return true;
  // Contents that an author wrote by hand do not preview: a list of pages or of this page's headings, or the chapters
  // on a cover.
  const words = link.textContent?.trim() ?? "";
  const item = link.closest("li, td, p")?.textContent?.trim();
  if (url.hash) return !(url.pathname === location.pathname && item === words && link.closest("li"));
  const isCover = (/** @type {URL | Location} */ at) => covers.some((cover) => cover.pathname === at.pathname);
  const opensItem = item === undefined || item === words || (link.closest("li, td") && item.startsWith(words));
  return !opensItem && !isCover(url) && !isCover(location);
}

/** @param {HTMLAnchorElement} link */
function open(link) {
  remove();
  entry.opening(link);
  const opened = new Preview(link, close);
  preview = opened;
  const { dialog } = opened;
  // The dialog closes itself on Escape, or on a phone's own gesture for going back.
  dialog.addEventListener("close", () => preview === opened && close());
  dialog.addEventListener("pointerdown", (event) => {
    isHeld = true;
    if (event.target === dialog)
      dialog.addEventListener("click", ({ target }) => target === dialog && close(), { once: true });
  });
  opened.follow(link);
  dialog.showModal();
  opened.place();
  opened.focus();
}

/**
 * Open the preview of a link that the mouse is resting on, without taking the focus.
 * @param {HTMLAnchorElement} link
 */
async function glance(link) {
  remove();
  const opened = new Preview(link, close);
  preview = opened;
  opened.dialog.addEventListener("pointerdown", () => {
    isHeld = true;
  });
  await opened.follow(link);
  if (preview !== opened) return;
  opened.dialog.open = true;
  opened.place();
}

function remove() {
  clearTimeout(timer);
  const closing = preview;
  preview = null;
  isHeld = false;
  if (!closing) return;
  const hadFocus = closing.isModal || closing.dialog.contains(document.activeElement);
  closing.dialog.remove();
  if (hadFocus) closing.link.focus({ preventScroll: true });
}

function close() {
  remove();
  entry.closed();
}

delegate("click", "article a[href], .ts-preview a[href]", (link, event) => {
  if (event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  const isMouse = event.detail > 0 && pointer === "mouse" && !isNarrow.matches;
  const inside = preview?.dialog.contains(link) ? preview : null;
  if (leadsToRule(link) && (inside || !isMouse)) {
    event.preventDefault();
    if (inside) inside.follow(link);
    else open(link);
  } else if (inside && link instanceof HTMLAnchorElement && !link.target && isOurPage(new URL(link.href))) {
    event.preventDefault();
    remove();
    go(link.href);
  } else if (!inside) {
    remove();
  }
});

document.addEventListener("pointerdown", (event) => {
  pointer = event.pointerType;
  if (!preview?.isModal && event.target instanceof Node && !preview?.dialog.contains(event.target)) remove();
});

// This avoids pointerover: a link that comes to lie under a still mouse, as when a preview closes, has not been pointed
// at.
/** @type {Element | null} */
let pointedAt = null;
document.addEventListener("pointermove", ({ pointerType, target, buttons }) => {
  if (pointerType !== "mouse" || buttons || preview?.isModal || isHeld || !(target instanceof Element)) return;
  const over = target.closest(".ts-preview") ?? target.closest("article a[href]");
  if (over === pointedAt) return;
  pointedAt = over;
  clearTimeout(timer);
  if (over && (over === preview?.dialog || over === preview?.link)) return;
  if (over && leadsToRule(over)) timer = setTimeout(() => over.matches(":hover") && glance(over), HOVER_DELAY);
  else if (preview) timer = setTimeout(remove, LEAVE_DELAY);
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !preview?.isModal && !parts(document, ".ts-preview :popover-open").length) remove();
});
addEventListener("scroll", () => preview && !preview.isModal && !isHeld && remove(), { passive: true });
addEventListener("resize", () => preview?.place());
onPage(remove);
