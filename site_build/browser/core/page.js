// This module tells when a page is shown, which the router may do without a reload, and has tools for changing it.

const SHOWN = "tableside:page";
export const OUR_SCRIPT = 'script[src*="assets/tableside/tableside."]';

/**
 * Call back once the first page is parsed, and again for each page that replaces it.
 * @param {() => void} callback
 */
export function onPage(callback) {
  document.addEventListener("DOMContentLoaded", callback);
  document.addEventListener(SHOWN, callback);
}

export function pageShown() {
  document.dispatchEvent(new Event(SHOWN));
}

/** Return the id of the book that a page is in, which is empty if it is in none. @param {Document} page */
export const bookOf = (page) => page.querySelector(OUR_SCRIPT)?.getAttribute("data-of-book") ?? "";

/** Take on a page's book, for the stylesheet and for search. @param {Document} page */
export function markBook(page) {
  document.documentElement.dataset.book = bookOf(page);
}

/**
 * Define an element once the page is parsed, so that it always connects with its children in place.
 * @param {string} name
 * @param {CustomElementConstructor} kind
 */
export function define(name, kind) {
  document.addEventListener("DOMContentLoaded", () => customElements.define(name, kind));
}

/**
 * Listen for an event on any element that matches, now or later.
 * @template {keyof DocumentEventMap} K
 * @param {K} type
 * @param {string} selector
 * @param {(target: HTMLElement, event: DocumentEventMap[K]) => void} listener
 */
export function delegate(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const target = event.target instanceof Element && event.target.closest(selector);
    if (target instanceof HTMLElement) listener(target, event);
  });
}

/**
 * Return a descendant that our own templates always provide.
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {HTMLElement}
 */
export function part(parent, selector) {
  const found = parent.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export function parts(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * Make an element. Children that are strings stay text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} pressed
 */
export function button(label, pressed) {
  const made = element("button", { type: "button", class: "ts-button" }, label);
  made.addEventListener("click", pressed);
  return made;
}

/** Have a screen reader say something. @param {string} words */
export function announce(words) {
  part(document, "#ts-announcer").textContent = words;
}

document.addEventListener("DOMContentLoaded", () => {
  document.body.append(element("div", { id: "ts-announcer", class: "ts-unseen", "aria-live": "polite" }));
});
