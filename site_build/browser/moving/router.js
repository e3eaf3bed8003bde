// The router moves between pages without a reload, so that Python keeps running. In any doubt it falls back to a real
// navigation.

import { markBook, OUR_SCRIPT, pageShown, part, parts } from "../core/page.js";
import { portable, root } from "../core/site.js";
import { enter } from "./history.js";
import { closedByStep, hideLayer, kindOfEntry, resumeLayer, settled, stepOff } from "./layers.js";
import { notePlace, returnToPlace } from "./place.js";

const SWAPPED = ["[data-md-component=container]", "[data-md-component=skip]", ".ts-site-name", ".md-header .md-tabs"];
const HEADER = ".md-header__inner";
const ABOUT_THE_PAGE = "link[rel=prev], link[rel=next], link[rel=canonical], meta[name=description]";
const CODE = "script[src], link[rel=stylesheet], head > style";
/**
 * These are the scripts and styles that the first page loaded.
 * @type {Set<string>}
 */
const served = new Set();
document.addEventListener("DOMContentLoaded", () => {
  for (const each of codeOf(document, location.href)) served.add(each);
});
let shownPath = location.pathname;
let journey = 0;

/**
 * Return whether this is a page of this site that can be swapped in.
 * @param {URL} url
 */
export function isOurPage(url) {
  return url.href.startsWith(root.href) && /(\/|\.html)$/.test(url.pathname);
}

/**
 * Make each relative link inside absolute, so that it means the same under any address.
 * @param {ParentNode} inside
 * @param {string | URL} base
 */
export function pinAddresses(inside, base) {
  for (const attribute of ["href", "src"]) {
    for (const each of inside.querySelectorAll(`[${attribute}]`)) {
      const address = each.getAttribute(attribute) ?? "";
      if (URL.canParse?.(address, base) ?? true) each.setAttribute(attribute, new URL(address, base).href);
    }
  }
}

/**
 * Go to an address, by swapping its page in if that can be done, or else by loading it.
 * @param {string | URL} address
 */
export async function go(address) {
  const url = new URL(address, location.href);
  hideLayer();
  // Two entries for one address would leave a press of Back that does nothing.
  if (url.href === location.href && kindOfEntry() === "passing") stepOff();
  await settled();
  notePlace();
  const next = portable || !isOurPage(url) ? "load" : await arrive(url);
  if (next === "overtaken") return;
  hideLayer();
  await settled();
  const kind = kindOfEntry();
  const takesPlace = kind === "passing" || (kind === "page" && url.href === location.href);
  if (next === "load") return location[takesPlace ? "replace" : "assign"](url);
  enter({}, url, takesPlace);
  show(next);
}

/** Show the page of the entry that Back or Forward has come to. */
export async function revisit() {
  if (closedByStep()) return void journey++;
  const next = await arrive(new URL(location.href));
  if (next === "load") location.reload();
  else if (next !== "overtaken") show(next);
}

/**
 * Fetch a page to swap in. The result is "load" if the browser must load it, or "overtaken" if a later journey began.
 * @param {URL} url
 * @returns {Promise<Document | null | "load" | "overtaken">} null if it is already on show
 */
async function arrive(url) {
  const mine = ++journey;
  if (url.pathname === shownPath) return null;
  const next = await fetch(url.pathname)
    .then(async (reply) => (reply.ok ? new DOMParser().parseFromString(await reply.text(), "text/html") : null))
    .catch(() => null);
  if (mine !== journey) return "overtaken";
  return next && canSwap(next, url) ? next : "load";
}

/** @param {Document} page @param {string | URL} base */
function codeOf(page, base) {
  return parts(page, CODE).map((each) => {
    const address = each.getAttribute("src") ?? each.getAttribute("href");
    return address ? new URL(address, base).href : (each.textContent ?? "");
  });
}

/**
 * Return whether a page can be swapped in. One of another version or another site needs its own script, as does one
 * whose author added scripts or styles.
 * @param {Document} next
 * @param {URL} url
 */
function canSwap(next, url) {
  const isOurs = next.querySelector(OUR_SCRIPT) && !next.querySelector("[data-md-component=container] script");
  return isOurs && codeOf(next, url).every((each) => served.has(each));
}

/** @param {Document | null} next */
function show(next) {
  if (next) {
    shownPath = location.pathname;
    document.title = next.title;
    document.documentElement.lang = next.documentElement.lang;
    document.body.dir = next.body.dir;
    const header = document.querySelector(HEADER);
    if (header) header.ariaLabel = next.querySelector(HEADER)?.ariaLabel ?? null;
    markBook(next);
    for (const selector of SWAPPED) document.querySelector(selector)?.replaceWith(next.querySelector(selector) ?? "");
    for (const each of parts(document.head, ABOUT_THE_PAGE)) each.remove();
    document.head.append(...parts(next.head, ABOUT_THE_PAGE));
  }
  pageShown();
  const target = reveal();
  if (!returnToPlace()) {
    if (target) target.scrollIntoView();
    else scrollTo(0, 0);
  }
  const start = target ?? part(document, "article");
  if (start.tabIndex < 0) start.tabIndex = -1;
  start.focus({ preventScroll: true });
  resumeLayer();
}

/** Return the element that the address names, and open any fold round it. */
export function reveal() {
  let id = location.hash.slice(1);
  try {
    id = decodeURIComponent(id);
  } catch {
    // The id is not escaped, so it is used as it stands.
  }
  const target = document.getElementById(id);
  target?.closest("details")?.setAttribute("open", "");
  return target;
}
