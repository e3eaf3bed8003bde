// An excerpt is a rule or a calculator, cut from its own page to be shown on another. The site holds no second copy of
// the text.

import { fetchText } from "../core/files.js";
import { bookOf, element, onPage, parts } from "../core/page.js";
import { RULINGS_CHANGED } from "../core/rulings.js";
import { built, root } from "../core/site.js";
import { pinAddresses } from "../moving/router.js";

/** @typedef {{url: URL, title: string, chapter: string, book: string, isCalculator: boolean, body: HTMLElement}} Excerpt */

export const HEADINGS = "h1, h2, h3, h4, h5, h6";
const NAMES_AN_ID = ["id", "for", "aria-labelledby", "aria-describedby", "aria-controls", "list", "headers"];
const PAGES_KEPT = 8;

/** The page or its heading is no longer in the site. */
export class Gone extends Error {}

/** @type {Map<string, Promise<Document>>} */
const pages = new Map();
let copies = 0;
onPage(() => pages.clear());

/** @param {string} escaped */
function unescaped(escaped) {
  try {
    return decodeURIComponent(escaped);
  } catch {
    return escaped;
  }
}

/**
 * Fetch and parse the page at this address. The last few are kept until the reader moves to another page.
 * @param {URL} url
 */
export function pageAt(url) {
  const path = unescaped(url.pathname.slice(root.pathname.length)).replace(/(^|\/)$/, "$1index.html");
  const page =
    pages.get(path) ??
    fetchText(path).then(
      (html) => new DOMParser().parseFromString(html, "text/html"),
      (error) => {
        pages.delete(path);
        if (/ is missing( from the site \(HTTP 4(04|10)|\.)/.test(error.message)) throw new Gone();
        throw new Error("Its page could not be loaded. Check your connection.");
      },
    );
  pages.set(path, page);
  if (pages.size > PAGES_KEPT) pages.delete([...pages.keys()][0]);
  return page;
}

/**
 * Return the title of a heading or a calculator, in its own words.
 * @param {Element} named
 */
export function titleOf(named) {
  return ((named.querySelector(".ts-title strong") ?? named).textContent ?? "").trim();
}

/** @param {Element} node */
const levelOf = (node) => (node.matches(HEADINGS) ? Number(node.tagName[1]) : 7);

/**
 * Cut out what an address names: a heading with all that is under it, or one element such as a calculator.
 * @param {URL} url
 * @param {number} room Subsections that begin after this many characters are given as links.
 * @returns {Promise<Excerpt>}
 */
export async function excerptOf(url, room = Number.POSITIVE_INFINITY) {
  const page = await pageAt(url);
  const target = url.hash ? page.getElementById(unescaped(url.hash.slice(1))) : page.querySelector("article h1");
  if (!target?.closest("article")) throw new Gone();
  const isCalculator = target.matches("ts-calculator");
  const isHeading = target.matches(HEADINGS);
  // The excerpt is built in the parsed page, where nothing loads or runs until its addresses and ids are right.
  const cut = page.createElement("div");
  const start = isHeading || target.textContent?.trim() ? null : target.closest("article > *");
  if (isHeading) cut.append(...under(target, room));
  else cut.append((start?.textContent?.trim() ? start : (start?.nextElementSibling ?? target)).cloneNode(true));
  for (const each of parts(cut, ".headerlink, .ts-backlinks, script")) each.remove();
  for (const calculator of parts(cut, "ts-calculator")) linkHome(calculator);
  // A sheet shows the character that the page's address names, so it works only on its own page.
  for (const sheet of parts(cut, "ts-sheet")) sheet.replaceWith(element("a", { href: url.pathname }, "Open the sheet"));
  pinAddresses(cut, url);
  renameIds(cut, `copy${++copies}-`);
  const body = element(
    "div",
    { class: "ts-excerpt", lang: page.documentElement.lang },
    ...document.importNode(cut, true).childNodes,
  );
  if (!isCalculator) parts(body, "ts-calculator").forEach(fold);
  if (!isHeading) body.querySelector(":scope > details")?.setAttribute("open", "");
  for (const heading of parts(body, HEADINGS)) heading.ariaLevel = String(2 + levelOf(heading) - levelOf(target));
  const chapter = titleOf(page.querySelector("article h1") ?? target);
  const book = target.getAttribute("data-book") ?? bookOf(page);
  const title = isHeading || isCalculator ? titleOf(target) : chapter;
  // The excerpt has one address, whether a link named the page or its title.
  return { url: new URL(`#${encodeURIComponent(target.id)}`, url), title, chapter, book, isCalculator, body };
}

/**
 * Return copies of the nodes under a heading. Subsections that begin after `room` characters become a list of links.
 * @param {Element} heading
 * @param {number} room
 */
function under(heading, room) {
  const kept = [];
  const rest = element("ul", { class: "ts-more" });
  let left = room;
  let listed = 7;
  for (let node = heading.nextSibling; node; node = node.nextSibling) {
    const level = node instanceof Element ? levelOf(node) : 7;
    if (level <= levelOf(heading) || (node instanceof Element && node.matches(".footnotes-sep, .footnotes"))) break;
    if (node instanceof Element && left < 0 && level < 7 && level <= listed) {
      listed = level;
      rest.append(element("li", {}, element("a", { href: `#${encodeURIComponent(node.id)}` }, titleOf(node))));
    } else if (listed === 7) {
      kept.push(node.cloneNode(true));
      if (node.nodeName !== "TS-CALCULATOR") left -= node.textContent?.length ?? 0;
    }
  }
  return listed === 7 ? kept : [...kept, rest];
}

/**
 * Give a calculator's copy a link back to its own page, which Copy link also follows.
 * @param {HTMLElement} copy
 */
function linkHome(copy) {
  const actions = copy.querySelector(".ts-actions");
  if (!actions?.querySelector("a")) actions?.prepend(element("a", { href: `#${copy.id}` }, "Rule"));
}

/**
 * Put a prefix on every id inside, and on each reference to one, so that a copy does not clash with its original.
 * @param {ParentNode} inside
 * @param {string} prefix
 */
export function renameIds(inside, prefix) {
  for (const attribute of NAMES_AN_ID) {
    for (const each of inside.querySelectorAll(`[${attribute}]`)) {
      each.setAttribute(attribute, (each.getAttribute(attribute) ?? "").replace(/\S+/g, `${prefix}$&`));
    }
  }
  for (const template of inside.querySelectorAll("template")) renameIds(template.content, prefix);
}

/**
 * Fold a calculator away, so that the rule's words come first and Python is not started for a glance at them.
 * @param {HTMLElement} calculator
 */
function fold(calculator) {
  const folded = element(
    "details",
    { class: "ts-folded" },
    element("summary", {}, `Calculate: ${titleOf(calculator)}`),
  );
  calculator.replaceWith(folded);
  folded.addEventListener(
    "toggle",
    () => {
      folded.append(calculator);
      excerptShown();
    },
    { once: true },
  );
}

export const EXCERPT_SHOWN = "tableside:excerpt";

/**
 * Tell other features that an excerpt is now in the page. It was written with the site's rulings, so the reader's have
 * yet to be applied.
 */
export function excerptShown() {
  document.dispatchEvent(new CustomEvent(RULINGS_CHANGED));
  document.dispatchEvent(new Event(EXCERPT_SHOWN));
}

/**
 * Return the nodes that say which book and chapter an excerpt is from, as one word may mean two things in two books.
 * @param {Excerpt} excerpt
 */
export function sourceOf({ book, chapter, title, isCalculator }) {
  const name = built.books[book]?.title;
  const badge = name ? [element("span", { class: "ts-book" }, name), " "] : [];
  return [...badge, isCalculator ? "Calculator" : chapter === title || chapter === name ? "" : chapter];
}
